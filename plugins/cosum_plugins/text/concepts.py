"""What each passage is about: its terms, with synonyms joined and empty words dropped."""

from dataclasses import dataclass
from functools import cache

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


@dataclass(frozen=True)
class Mentions:
    """Each passage's distinct concepts, in passage order.

    Concepts are numbered entity by entity, so each entity's take up one range. An entity's
    first is the product as a whole: its name, or a verdict that names nothing at all.
    """

    passage: Ints
    concept: Ints
    term: Ints
    is_opinion: Mask
    is_whole: Mask
    width: int


@cache
def _synonyms(locale: Locale) -> tuple[Phrases, Ints]:
    groups = [
        [word for word in line.split(",") if word.strip()] for line in locale.lines("synonyms.txt")
    ]
    phrases = Phrases([word.strip() for group in groups for word in group], locale)
    return phrases, np.repeat(np.arange(len(groups)), [len(group) for group in groups])


@cache
def _generic(locale: Locale) -> Phrases:
    return Phrases(locale.lines("generic.txt"), locale)


def _is_empty(words: Words) -> Mask:
    functional = words.listed("stopwords", "negators", "intensifiers", "irrealis", "contrast")
    is_number = words.tokens.vocabulary.str.contains(r"^\d|^[\p{Latin}\p{Cyrillic}]$").to_numpy()
    empty: Mask = functional | is_number | (_generic(words.locale).single(words.keys) >= 0)
    return empty


def token_concepts(passages: Passages) -> Ints:
    """Each token's concept in the batch: a term, a synonym group after the terms, or NONE."""
    words = words_of(passages)
    empty = _is_empty(words)
    concept = np.where(empty, NONE, passages.term_of)[passages.tokens.ids]
    synonyms, group = _synonyms(passages.locale)
    single = np.where(empty, NONE, synonyms.single(words.keys))
    generic = _generic(passages.locale).match(words, np.full(len(empty), NONE))
    named = synonyms.match(words, single)
    for matches in (generic, named):
        for offset in range(int((matches.end - matches.start).max(initial=0))):
            concept[np.minimum(matches.start + offset, matches.end - 1)] = NONE
    concept[named.start] = len(passages.terms) + group[named.entry]
    return concept


def _mentions(passages: Passages) -> Mentions:
    tokens, opinions = passages.tokens, opinions_of(passages)
    concepts = passages.derived(token_concepts)
    place = np.flatnonzero(concepts != NONE)
    owner, span = tokens.owner[place], int(concepts.max(initial=0)) + 2
    entities = np.arange(passages.entity[-1] + 1)
    keys = np.concatenate([entities * span, passages.entity[owner] * span + concepts[place] + 1])
    local = pl.Series(keys).rank("dense").to_numpy().astype(np.int64) - 1
    whole, concept, width = local[: len(entities)], local[len(entities) :], int(local.max()) + 1

    is_opinion = opinions.word_score[tokens.ids[place]] != 0
    pointed = words_of(passages).listed("demonstratives")[tokens.ids[place - 1]] & ~is_opinion
    pointed &= tokens.owner[place - 1] == owner
    pointings = np.bincount(concept, pointed, width)
    uses = np.bincount(concept, minlength=width)
    is_whole = (pointings >= FEWEST_POINTINGS) & (pointings >= LEAST_POINTED_SHARE * uses)
    concept = np.where(is_whole[concept], whole[passages.entity[owner]], concept)

    bare = np.flatnonzero(np.bincount(owner, minlength=len(passages)) == 0)
    owner = np.concatenate([owner, bare])
    concept = np.concatenate([concept, whole[passages.entity[bare]]])
    term = np.concatenate([passages.term_of[tokens.ids[place]], np.full(len(bare), NONE)])
    is_opinion = np.concatenate([is_opinion, np.zeros(len(bare), dtype=bool)])
    _, first = np.unique(owner * np.int64(width) + concept, return_index=True)
    owner, concept = owner[first], concept[first]
    is_whole = concept == whole[passages.entity[owner]]
    return Mentions(owner, concept, term[first], is_opinion[first] & ~is_whole, is_whole, width)


def mentions_of(passages: Passages) -> Mentions:
    return passages.derived(_mentions)
