"""How well a passage reads when it is quoted alone."""

import numpy as np

from cosum import Floats, Mask, Passages
from cosum_plugins.text.concepts import mentions_of
from cosum_plugins.text.opinions import opinions_of
from cosum_plugins.text.words import words_of

LENGTHS, LENGTH_FACTORS = (1, 2, 3, 5, 7, 12, 20, 40), (0.25, 0.4, 0.65, 0.9, 1, 1, 0.6, 0.2)
FIRST_PERSON = 0.7
CLAUSE = 0.85
SHOUTED = 0.7
MIXED = 0.4
BROKEN = 0.1
NO_OPINION_WORD = 0.5
RICH = 1.5


def quotability(passages: Passages) -> Floats:
    """From 0 to 1. Each flaw is a factor."""
    words, opinions, texts = words_of(passages), opinions_of(passages), passages.texts
    quality = np.interp(passages.words, LENGTHS, LENGTH_FACTORS)
    quality *= FIRST_PERSON ** words.count(words.listed("pronouns"))
    quality[_is_clause(passages)] *= CLAUSE
    quality[~texts.str.contains(r"[\p{Ll}\p{Lo}]").to_numpy()] *= SHOUTED
    against = opinions.signed * passages.polarity[opinions.owner] < 0
    quality[opinions.total(against) > 0] *= MIXED
    quality[opinions.total(opinions.signed * passages.polarity[opinions.owner] > 0) == 0] *= (
        NO_OPINION_WORD
    )
    quality[passages.derived(is_broken)] *= BROKEN
    mentions = mentions_of(passages)
    specific = np.bincount(mentions.passage, ~mentions.is_whole, len(passages))
    quality[specific < 2] /= RICH
    return quality


def is_general(passages: Passages) -> Mask:
    """A verdict on the whole, with no reason: "Love it!"."""
    mentions = mentions_of(passages)
    return np.bincount(mentions.passage, ~mentions.is_whole, len(passages)) == 0


def is_broken(passages: Passages) -> Mask:
    """Leans on earlier text, stops short, or asks."""
    words = words_of(passages)
    leans = words.has_at(0, words.listed("anaphora"))
    finished = passages.texts.str.contains(r"[^.][.!。！]$|!!$").to_numpy()
    stops_short = words.has_at(-1, words.listed("dangling")) & ~finished
    odd = r'[?？]|[:：]$|[<>]|https?:|\([^)]*$|^[^(]*[^:;(-]\)|^[^"]*"[^"]*$'
    broken: Mask = leans | stops_short | passages.texts.str.contains(odd).to_numpy()
    return broken


def _is_clause(passages: Passages) -> Mask:
    """Was it cut out of a longer sentence?"""
    row = passages.frame["row"].to_numpy()
    runs_on = passages.texts.str.contains(r"[\p{L}\p{N}]$").to_numpy() & (row == np.roll(row, -1))
    clause: Mask = runs_on | np.roll(runs_on, 1)
    return clause
