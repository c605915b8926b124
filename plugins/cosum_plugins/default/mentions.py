"""Which concepts each passage has, and how closely its verdict is tied to each."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Ints, Mask, Passages
from cosum_plugins.shared.text.concepts import NONE, concept_spans, entity_numbering, names_whole
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.shared.text.phrases import ranges
from cosum_plugins.shared.text.words import words_of

# A thing is what the verdict is about if it stands this many tokens from an opinion word.
DISTANCES, TIES = (3, 6, 10), (1.0, 0.7, 0.45)
MARK_DISTANCE = 6
# With no opinion word, two concepts are a statement ("soup", "cold"); one, or many, are not.
CONCEPTS, IMPLICIT_TIES = (1, 2, 3, 5), (0.6, 0.95, 0.8, 0.6)
CONTRARY = 0.2


@dataclass(frozen=True)
class Mentions:
    """Each passage's distinct concepts, in passage order, numbered as by `entity_numbering`.

    `is_quality` marks opinion words, such as "flimsy", as against things. `is_whole` marks the
    product as a whole: its name, or a verdict that names nothing at all. `tie` is from 0 to 1.
    """

    passage: Ints
    concept: Ints
    term: Ints
    tie: Floats
    is_quality: Mask
    is_whole: Mask
    width: int


def agreement(passages: Passages) -> Floats:
    """For each lexicon hit: above 0 if it is on its passage's side, below 0 if against it."""
    opinions = opinions_of(passages)
    side = np.sign(passages.polarity)[opinions.owner]
    # "I wish it were bigger" complains about size, whatever the side of "bigger".
    return np.where(
        (side == 0) | (opinions.hit_unreal & (side < 0)),
        np.abs(opinions.score),
        opinions.signed * side,
    )


def fillers(passages: Passages) -> Ints:
    """The content words that are neither concept nor verdict, as in "the whole thing"."""
    words, tokens = words_of(passages), passages.tokens
    is_content = tokens.is_word & ~words.is_stop & ~words.listed("negators", "intensifiers")
    idle = is_content[tokens.ids] & ~opinions_of(passages).in_hit
    idle[ranges(*passages.derived(concept_spans)[:2])[1]] = False
    return np.bincount(tokens.owner[idle], minlength=len(passages))


def _ties(passages: Passages) -> tuple[Floats, Mask]:
    """For each concept span: its tie, and whether it is an opinion word."""
    tokens, opinions, words = passages.tokens, opinions_of(passages), words_of(passages)
    start, end, _ = passages.derived(concept_spans)
    agrees, owner = passages.derived(agreement), tokens.owner[start]
    # Punctuation lengthens a distance, and a passage's end makes it endless.
    position = np.cumsum(
        1 + MARK_DISTANCE * words.is_mark[tokens.ids]
    ) + 1000 * tokens.owner.astype(np.int64)
    firsts = np.concatenate([[-1000], position[opinions.start[agrees > 0]], [position[-1] + 1000]])
    lasts = np.concatenate([[-1000], position[opinions.end[agrees > 0] - 1], [position[-1] + 1000]])
    following = np.searchsorted(firsts, position[start], side="right")
    distance = np.minimum(
        firsts[following] - position[end - 1], position[start] - lasts[following - 1]
    )
    tie = np.interp(distance, DISTANCES, TIES)
    implicit = opinions.total(agrees > 0)[owner] == 0
    tie[implicit] = np.interp(np.bincount(owner)[owner[implicit]], CONCEPTS, IMPLICIT_TIES)

    hit = np.searchsorted(opinions.start, end - 1, side="right") - 1
    inside = np.append(opinions.end, 0)[hit] > start
    tie[inside & (np.append(agrees, 0)[hit] < 0)] = CONTRARY
    return tie, opinions.word_score[tokens.ids[end - 1]] != 0


def _mentions(passages: Passages) -> Mentions:
    tokens, start = passages.tokens, passages.derived(concept_spans).start
    firsts, concept, width = passages.derived(entity_numbering)
    owner, whole = tokens.owner[start], firsts[passages.entity]
    concept = np.where(passages.derived(names_whole), whole[owner], concept)
    tie, is_quality = _ties(passages) if len(start) else (np.zeros(0), np.zeros(0, dtype=bool))

    bare = np.flatnonzero(np.bincount(owner, minlength=len(passages)) == 0)
    has_verdict = opinions_of(passages).total(passages.derived(agreement) > 0)[bare] > 0
    owner, concept = np.concatenate([owner, bare]), np.concatenate([concept, whole[bare]])
    tie = np.concatenate([tie, np.where(has_verdict, 1, CONTRARY)])
    term = np.pad(passages.term_of[tokens.ids[start]], (0, len(bare)), constant_values=NONE)
    is_quality = np.pad(is_quality, (0, len(bare)))

    key = owner * np.int64(width) + concept
    order = np.argsort(key, kind="stable")
    runs = np.flatnonzero(np.diff(key[order], prepend=-1))
    first, tie = order[runs], np.maximum.reduceat(tie[order], runs)
    owner, concept = owner[first], concept[first]
    is_whole = concept == whole[owner]
    return Mentions(
        owner, concept, term[first], tie, is_quality[first] & ~is_whole, is_whole, width
    )


def mentions_of(passages: Passages) -> Mentions:
    return passages.derived(_mentions)
