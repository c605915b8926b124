"""What each passage is about: its terms, with synonyms joined and empty words dropped."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Ints, Locale, Mask, Passages
from cosum_plugins.shared.text.keys import pair
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.shared.text.phrases import Matches, Phrases
from cosum_plugins.shared.text.words import Words, words_of

NONE = -1
# "This kettle", in enough reviews and uses, names the product itself and not a part of it.
FEWEST_POINTINGS = 2
LEAST_POINTED_SHARE = 0.12
SURE_POINTINGS = 5
LONGEST_NAME = 2


class ConceptSpans(NamedTuple):
    """The token ranges that name a concept: a term, or a synonym group numbered after the terms."""

    start: Ints
    end: Ints
    concept: Ints


@cache
def _synonyms(locale: Locale) -> tuple[Phrases, Ints, list[list[str]]]:
    lines = locale.lines("synonyms.txt")
    groups = [[word.strip() for word in line.split(",") if word.strip()] for line in lines]
    phrases = Phrases([word for group in groups for word in group], locale)
    return phrases, np.repeat(np.arange(len(groups)), [len(group) for group in groups]), groups


def synonyms_of(entries: Sequence[str], locale: Locale) -> list[str]:
    """Every word and phrase that the locale groups with one of `entries`."""
    phrases, group, groups = _synonyms(locale)
    words = Words.of_texts(pl.Series(entries, dtype=pl.String), locale)
    found, starts = phrases.match(words), words.tokens.starts
    whole = np.isin(found.start, starts) & np.isin(found.end, starts)
    return [word for number in np.unique(group[found.entry[whole]]) for word in groups[number]]


def citation_forms(names: pl.Series, locale: Locale) -> pl.Series:
    """Each name as the locale's synonyms spell it (singular, nominative), if they have it."""
    phrases, _, groups = _synonyms(locale)
    words = Words.of_texts(names, locale)
    found, starts = phrases.match(words), words.tokens.starts
    row = words.tokens.owner[found.start]
    whole = (found.start == starts[row]) & (found.end == starts[row + 1])
    listed = pl.Series([word for group in groups for word in group], dtype=pl.String).gather(
        found.entry[whole]
    )
    # Only a short ending may differ: a stemmer also joins "location" to "locate".
    given = names.gather(row[whole])
    forms = [b if _is_inflection(a, b) else a for a, b in zip(given, listed, strict=True)]
    return names.clone().scatter(row[whole], pl.Series(forms, dtype=pl.String))


def _is_inflection(form: str, listed: str) -> bool:
    return 0 <= len(form) - len(listed) <= 2 and form.startswith(listed[:-1])


@cache
def _generic(locale: Locale) -> Phrases:
    return Phrases(locale.lines("generic.txt"), locale)


def _is_empty(words: Words) -> Mask:
    functional = words.listed("stopwords", "negators", "intensifiers", "irrealis", "contrast")
    is_number = words.tokens.vocabulary.str.contains(r"^\d|^[\p{Latin}\p{Cyrillic}]$").to_numpy()
    empty: Mask = functional | is_number | (_generic(words.locale).single(words.keys) >= 0)
    return empty


def concept_count(passages: Passages) -> int:
    return len(passages.terms) + len(_synonyms(passages.locale)[2])


def concept_spans(passages: Passages) -> ConceptSpans:
    words = words_of(passages)
    empty = _is_empty(words)
    concept = np.where(empty, NONE, passages.term_of).astype(np.int32)[passages.tokens.ids]
    synonyms, group, _ = _synonyms(passages.locale)
    named = synonyms.match(words, np.where(empty, NONE, synonyms.single(words.keys)))
    idioms = _generic(passages.locale).match(words, np.full(len(empty), NONE))
    # "Half the fun" is not about fun.
    idiom = np.searchsorted(idioms.start, named.start, side="right") - 1
    length = np.append(idioms.end - idioms.start, 0)[idiom]
    swallowed = (named.end <= np.append(idioms.end, 0)[idiom]) & (named.end - named.start < length)
    named = Matches(*(column[~swallowed] for column in named))
    concept[idioms.covered()] = concept[named.covered()] = NONE
    concept[named.start] = len(passages.terms) + group[named.entry]
    start = np.flatnonzero(concept != NONE).astype(np.int32)  # a large product has millions
    end = start + 1
    end[start.searchsorted(named.start.astype(np.int32))] = named.end
    return ConceptSpans(start, end, concept[start])


def entity_numbering(passages: Passages) -> tuple[Ints, Ints, int]:
    """Number the concepts entity by entity, so that each entity's take up one range.

    Gives each entity's first number, which stands for the product as a whole; each concept
    span's number; and how many numbers there are.
    """
    start, _, concept = passages.derived(concept_spans)
    entities, span = np.arange(passages.entity[-1] + 1), int(concept.max(initial=0)) + 2
    entity = passages.entity[passages.tokens.owner[start]]
    keys = np.concatenate([entities * span, entity * span + concept + 1])
    numbers = pl.Series(keys).rank("dense").to_numpy().astype(np.int64) - 1
    return numbers[: len(entities)], numbers[len(entities) :], int(numbers.max()) + 1


def names_whole(passages: Passages) -> Mask:
    """For each concept span: is it the product's own name?"""
    tokens, (start, end, _) = passages.tokens, passages.derived(concept_spans)
    firsts, concept, width = passages.derived(entity_numbering)
    pointed = words_of(passages).listed("demonstratives")[tokens.ids[start - 1]]
    pointed &= tokens.owner[start - 1] == tokens.owner[start]
    is_thing = opinions_of(passages).word_score[tokens.ids[end - 1]] == 0
    # In "this TV stand", both words are pointed at.
    pointed[1:] |= (pointed & is_thing)[:-1] & (start[1:] == end[:-1])
    pointed &= is_thing
    pointings, uses = np.bincount(concept, pointed, width), np.bincount(concept, minlength=width)
    most = np.maximum.reduceat(pointings, firsts).repeat(np.diff(firsts, append=width))
    least_share = np.where(pointings >= most / 2, LEAST_POINTED_SHARE, 2 * LEAST_POINTED_SHARE)
    least_share[(pointings == most) & (most >= SURE_POINTINGS)] /= 4
    is_whole = pointings >= np.maximum(FEWEST_POINTINGS, least_share * uses)
    return np.asarray(is_whole[concept] | (_in_entity_name(passages) & is_thing))


def _in_entity_name(passages: Passages) -> Mask:
    """For each concept span: is it a word of a short entity name? A long one lists features."""
    names = passages.frame["entity"].gather(np.flatnonzero(np.diff(passages.entity, prepend=-1)))
    named = Words.of_texts(names, passages.locale)
    is_short = np.diff(named.tokens.starts)[named.tokens.owner] <= LONGEST_NAME
    own = pair(named.token_keys, named.tokens.owner.astype(np.uint64))[is_short]
    start = passages.derived(concept_spans).start
    entity = passages.entity[passages.tokens.owner[start]].astype(np.uint64)
    return np.isin(pair(words_of(passages).token_keys[start], entity), own)
