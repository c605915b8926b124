"""How well a passage reads when it is quoted alone."""

import numpy as np

from cosum import Floats, Mask, Passages
from cosum_plugins.default.mentions import agreement, fillers, mentions_of
from cosum_plugins.shared.text.concepts import concept_spans
from cosum_plugins.shared.text.keys import pair
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.shared.text.words import words_of

# The best quotes have about a dozen words. Each flaw below is a factor on the quality.
LENGTHS = (1, 2, 3, 5, 7, 12, 20, 40)
LENGTH_FACTORS = (0.08, 0.12, 0.25, 0.5, 0.8, 1, 0.7, 0.15)
FIRST_PERSON = 0.5
FILLER = 0.4
CLAUSE = 0.65
SHOUTED = 0.7
MIXED = 0.3
NO_OPINION_WORD = 0.3
NO_QUALITY = 0.6
NO_THING = 0.6
NAMELESS = 0.4
FEW_CONCEPTS = 0.6
# The more a review says around a passage, the more the passage may depend on it.
CONTEXT_POWER = 0.4

PAIR_POWER = 0.5
NO_SUBJECT = 0.5
STOP_PAIR_WEIGHT = 0.3
TYPICALITY_FLOOR = 0.3
TYPICALITY_POWER = 3.0

LONGEST_PLAIN = 24


def quotability(passages: Passages) -> Floats:
    """From 0 to 1."""
    words, mentions, size = words_of(passages), mentions_of(passages), len(passages)
    agrees, disagrees = passages.derived(_verdicts)
    qualities = np.bincount(mentions.passage, mentions.is_quality, size)
    things = np.bincount(mentions.passage, ~mentions.is_whole, size) - qualities
    names = np.bincount(
        passages.tokens.owner[passages.derived(concept_spans).start], minlength=size
    )
    runs_on = passages.derived(_runs_on)
    flaws = (
        (CLAUSE, runs_on | np.roll(runs_on, 1)),
        (NO_SUBJECT, ~words.has_at(0, words.listed("determiners"))),
        (SHOUTED, ~passages.texts.str.contains(r"[\p{Ll}\p{Lo}]").to_numpy()),
        (MIXED, disagrees),
        (NO_OPINION_WORD, ~agrees),
        (NO_QUALITY, qualities == 0),
        (NO_THING, things == 0),
        (NAMELESS, names == 0),
        (FEW_CONCEPTS, things + qualities < 3),
    )
    quality = np.interp(passages.words, LENGTHS, LENGTH_FACTORS)
    quality *= FIRST_PERSON ** words.count(words.listed("pronouns")).clip(max=10)
    quality *= FILLER ** passages.derived(fillers).clip(max=10)
    quality *= np.bincount(passages.review)[passages.review] ** -CONTEXT_POWER
    for factor, flawed in flaws:
        quality[flawed] *= factor
    return quality


def typicality(passages: Passages) -> Floats:
    """How usual its word pairs are among the entity's passages of that side, from 0 to 1."""
    tokens, words, size = passages.tokens, words_of(passages), len(passages)
    counted = tokens.is_word[tokens.ids] & (passages.polarity != 0)[tokens.owner]
    place = np.flatnonzero(counted[:-1] & counted[1:] & (tokens.owner[:-1] == tokens.owner[1:]))
    owner, is_stop = tokens.owner[place], words.is_stop[tokens.ids]
    group = (2 * passages.entity + (passages.polarity > 0)).astype(np.uint64)
    keys = pair(pair(group[owner], words.token_keys[place]), words.token_keys[place + 1])
    # Counted in a table that is roomy enough for few pairs to share a cell.
    cell = (keys >> np.uint64(62 - len(keys).bit_length())).view(np.int64)
    usual = np.bincount(cell)[cell].astype(np.float32) ** PAIR_POWER - 1
    usual[is_stop[place] & is_stop[place + 1]] *= STOP_PAIR_WEIGHT
    mean = TYPICALITY_FLOOR + np.bincount(owner, usual, size) / (
        np.bincount(owner, minlength=size) + 2
    )
    return np.asarray((mean / mean.max()) ** TYPICALITY_POWER)


def is_general(passages: Passages) -> Mask:
    """A verdict on the whole, with no reason: "Love it!"."""
    mentions = mentions_of(passages)
    return np.asarray(np.bincount(mentions.passage, ~mentions.is_whole, len(passages)) == 0)


def is_plain(passages: Passages) -> Mask:
    """Short, with opinion words of its own side only: it convinces with no one to back it."""
    agrees, disagrees = passages.derived(_verdicts)
    longest = np.where(passages.derived(_runs_on), LONGEST_PLAIN // 2, LONGEST_PLAIN)
    return agrees & ~disagrees & (passages.words > 1) & (passages.words <= longest)


def is_broken(passages: Passages) -> Mask:
    """Leans on earlier text, stops short, or asks."""
    words = words_of(passages)
    leans = words.has_at(0, words.listed("anaphora"))
    finished = passages.texts.str.contains(r"[^.][.!。！]$|!!$").to_numpy()
    stops_short = words.has_at(-1, words.listed("dangling")) & ~finished
    unpaired = r"""^[^(]*[^:;(-]\)|(?:^|[^:;-])\([^)]*$|^[^"]*[^"0-9]"[^"]*$|^"[^"]*$"""
    odd = rf"[?？]|[:：]$|[<>]\w|https?:|{unpaired}"
    broken: Mask = leans | stops_short | passages.texts.str.contains(odd).to_numpy()
    return broken


def is_mute(passages: Passages) -> Mask:
    """Names one thing at most, and says nothing of it: "The engine."."""
    mentions = mentions_of(passages)
    concepts = np.bincount(mentions.passage, ~mentions.is_whole, len(passages))
    from_field = passages.frame["side"].to_numpy() != 0  # under "Cons", a noun is a verdict
    return np.asarray(~passages.derived(_verdicts)[0] & (concepts < 2) & ~from_field)


def _verdicts(passages: Passages) -> tuple[Mask, Mask]:
    """Has it an opinion word of its own side? And one of the other side?"""
    opinions, agrees = opinions_of(passages), passages.derived(agreement)
    return opinions.total(agrees > 0) > 0, opinions.total(agrees < 0) > 0


def _runs_on(passages: Passages) -> Mask:
    """Does its sentence go on in the next passage?"""
    row = passages.frame["row"].to_numpy()
    open_ended: Mask = passages.texts.str.contains(r"[\p{L}\p{N}]$").to_numpy()
    return np.asarray(open_ended & (row == np.append(row[1:], -1)))
