"""What each passage is about: its terms, with synonyms joined and empty words dropped."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Ints, Locale, Mask, Passages
from cosum_plugins.text.opinions import opinions_of
from cosum_plugins.text.phrases import Phrases
from cosum_plugins.text.words import Words, words_of

NONE = -1
# "This kettle", in enough reviews and uses, names the product itself and not a part of it.
FEWEST_POINTINGS = 2
LEAST_POINTED_SHARE = 0.12


class ConceptSpans(NamedTuple):
    """The token ranges that name a concept: a term, or a synonym group numbered after the terms."""

    start: Ints
    end: Ints
    concept: Ints


@dataclass(frozen=True)
class Mentions:
    """Each passage's distinct concepts, in passage order.

    Here concepts are numbered entity by entity, so each entity's take up one range. An entity's
    first is the product as a whole: its name, or a verdict that names nothing at all.
    """

    passage: Ints
    concept: Ints
    term: Ints
    is_opinion: Mask
    is_whole: Mask
    width: int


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


@cache
def _generic(locale: Locale) -> Phrases:
    return Phrases(locale.lines("generic.txt"), locale)


def _is_empty(words: Words) -> Mask:
    functional = words.listed("stopwords", "negators", "intensifiers", "irrealis", "contrast")
    is_number = words.tokens.vocabulary.str.contains(r"^\d|^[\p{Latin}\p{Cyrillic}]$").to_numpy()
    empty: Mask = functional | is_number | (_generic(words.locale).single(words.keys) >= 0)
    return empty


def concept_spans(passages: Passages) -> ConceptSpans:
    words = words_of(passages)
    empty = _is_empty(words)
    concept = np.where(empty, NONE, passages.term_of)[passages.tokens.ids]
    synonyms, group, _ = _synonyms(passages.locale)
    named = synonyms.match(words, np.where(empty, NONE, synonyms.single(words.keys)))
    for matches in (_generic(passages.locale).match(words, np.full(len(empty), NONE)), named):
        concept[matches.covered()] = NONE
    concept[named.start] = len(passages.terms) + group[named.entry]
    start = np.flatnonzero(concept != NONE)
    end = start + 1
    end[np.searchsorted(start, named.start)] = named.end
    return ConceptSpans(start, end, concept[start])


def _numbered_by_entity(passages: Passages) -> tuple[Ints, Ints]:
    """Each entity's first number, which stands for the whole; and each concept span's number."""
    start, _, concept = passages.derived(concept_spans)
    entities, span = np.arange(passages.entity[-1] + 1), int(concept.max(initial=0)) + 2
    entity = passages.entity[passages.tokens.owner[start]]
    keys = np.concatenate([entities * span, entity * span + concept + 1])
    numbers = pl.Series(keys).rank("dense").to_numpy().astype(np.int64) - 1
    return numbers[: len(entities)], numbers[len(entities) :]


def _is_opinion(passages: Passages) -> Mask:
    last = passages.derived(concept_spans).end - 1
    return np.asarray(opinions_of(passages).word_score[passages.tokens.ids[last]] != 0)


def names_whole(passages: Passages) -> Mask:
    """For each concept span: is it the product's own name?"""
    tokens, start = passages.tokens, passages.derived(concept_spans).start
    firsts, concept = passages.derived(_numbered_by_entity)
    width = int(max(firsts[-1], concept.max(initial=0))) + 1
    pointed = words_of(passages).listed("demonstratives")[tokens.ids[start - 1]]
    pointed &= (tokens.owner[start - 1] == tokens.owner[start]) & ~passages.derived(_is_opinion)
    pointings, uses = np.bincount(concept, pointed, width), np.bincount(concept, minlength=width)
    most = np.maximum.reduceat(pointings, firsts).repeat(np.diff(firsts, append=width))
    enough = np.maximum(FEWEST_POINTINGS, np.maximum(LEAST_POINTED_SHARE * uses, most / 3))
    return np.asarray((pointings >= enough)[concept])


def _mentions(passages: Passages) -> Mentions:
    tokens, start = passages.tokens, passages.derived(concept_spans).start
    firsts, concept = passages.derived(_numbered_by_entity)
    width = int(max(firsts[-1], concept.max(initial=0))) + 1
    owner, whole = tokens.owner[start], firsts[passages.entity]
    concept = np.where(passages.derived(names_whole), whole[owner], concept)

    bare = np.flatnonzero(np.bincount(owner, minlength=len(passages)) == 0)
    owner, concept = np.concatenate([owner, bare]), np.concatenate([concept, whole[bare]])
    term = np.pad(passages.term_of[tokens.ids[start]], (0, len(bare)), constant_values=NONE)
    is_opinion = np.pad(passages.derived(_is_opinion), (0, len(bare)))
    _, first = np.unique(owner * np.int64(width) + concept, return_index=True)
    owner, concept = owner[first], concept[first]
    is_whole = concept == whole[owner]
    return Mentions(owner, concept, term[first], is_opinion[first] & ~is_whole, is_whole, width)


def mentions_of(passages: Passages) -> Mentions:
    return passages.derived(_mentions)
