"""How well a passage reads when it is quoted alone."""

import numpy as np

from cosum import Floats, Mask, Passages
from cosum_plugins.text.concepts import concept_spans
from cosum_plugins.text.keys import pair
from cosum_plugins.text.mentions import agreement, mentions_of
from cosum_plugins.text.opinions import opinions_of
from cosum_plugins.text.words import words_of

LENGTHS, LENGTH_FACTORS = (1, 2, 3, 5, 7, 12, 20, 40), (0.25, 0.4, 0.65, 0.9, 1, 1, 0.6, 0.2)
FIRST_PERSON = 0.7
CONTEXT_POWER = 0.2
CLAUSE = 0.85
SHOUTED = 0.7
MIXED = 0.4
BROKEN = 0.1
NO_OPINION_WORD = 0.5
NO_QUALITY = 0.7
NO_THING = 0.9
THIN = 0.7
THIN3 = 0.7
NAMELESS = 0.4
STOP_PAIR = 0.3
SMOOTH = 1
FLOOR = 0.3
TYPICAL = 1.5


def quotability(passages: Passages) -> Floats:
    """From 0 to 1. Each flaw is a factor."""
    words, opinions, texts = words_of(passages), opinions_of(passages), passages.texts
    quality = np.interp(passages.words, LENGTHS, LENGTH_FACTORS)
    quality *= FIRST_PERSON ** words.count(words.listed("pronouns"))
    # The more a review says around a passage, the more the passage may depend on it.
    quality *= np.bincount(passages.review)[passages.review] ** -CONTEXT_POWER
    quality[_is_clause(passages)] *= CLAUSE
    quality[~texts.str.contains(r"[\p{Ll}\p{Lo}]").to_numpy()] *= SHOUTED
    agrees = passages.derived(agreement)
    quality[opinions.total(agrees < 0) > 0] *= MIXED
    quality[opinions.total(agrees > 0) == 0] *= NO_OPINION_WORD
    quality[passages.derived(is_broken)] *= BROKEN
    mentions = mentions_of(passages)
    things = np.bincount(mentions.passage, ~mentions.is_whole & ~mentions.is_quality, len(passages))
    qualities = np.bincount(mentions.passage, mentions.is_quality, len(passages))
    quality[qualities == 0] *= NO_QUALITY
    quality[things == 0] *= NO_THING
    quality[things + qualities < 2] *= THIN
    quality[things + qualities < 3] *= THIN3
    quality[
        np.bincount(
            passages.tokens.owner[passages.derived(concept_spans).start], minlength=len(passages)
        )
        == 0
    ] *= NAMELESS
    return quality


def typicality(passages: Passages) -> Floats:
    """How usual the wording is among the entity's passages of that side, from 0 to 1."""
    tokens, words = passages.tokens, words_of(passages)
    is_word, is_stop = tokens.is_word[tokens.ids], words.is_stop[tokens.ids]
    is_word &= (passages.polarity != 0)[tokens.owner]
    place = np.flatnonzero(is_word[:-1] & is_word[1:] & (tokens.owner[:-1] == tokens.owner[1:]))
    owner = tokens.owner[place]
    group = (passages.entity * 3 + np.sign(passages.polarity) + 1).astype(np.uint64)
    keys = pair(pair(group[owner], words.token_keys[place]), words.token_keys[place + 1])
    # Counted in a table that is roomy enough for few pairs to share a cell.
    cell = (keys >> np.uint64(62 - len(keys).bit_length())).view(np.int64)
    usual = np.log(np.bincount(cell)[cell].astype(np.float32))
    usual[is_stop[place] & is_stop[place + 1]] *= STOP_PAIR
    mean = np.bincount(owner, usual, len(passages)) / (
        np.bincount(owner, minlength=len(passages)) + SMOOTH
    )
    return np.asarray(((mean + FLOOR) / (mean.max(initial=0) + FLOOR)) ** TYPICAL)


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
