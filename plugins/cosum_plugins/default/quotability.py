"""How well a passage reads when it is quoted alone."""

import numpy as np

from cosum import Candidates, Floats, Ints, Mask, Passages
from cosum_plugins.default.kinds import sureness
from cosum_plugins.default.meaning.model import readings_of
from cosum_plugins.shared.text.words import words_of

# How far a quote's being sure and typical counts, beside its being clear.
POWER = 8
# A quote has about so many words. A longer one loses in proportion: it crowds other points out.
QUOTE_WORDS = 12


def merit(candidates: Candidates, rows: Ints, nearness: Floats) -> Floats:
    """As the quote of a point to whose centre each of these candidates is so near."""
    passages, own = candidates.passages, candidates.rows[rows]
    merits: Floats = passages.derived(quotability)[own] * nearness**POWER
    merits *= np.minimum(QUOTE_WORDS / passages.words[own], 1)
    if candidates.aspect is None:
        return merits
    return np.asarray(merits * passages.derived(_aspect_shares, candidates.aspect)[own])


def quotability(passages: Passages) -> Floats:
    """How clear it is, and how surely of its side and kind: from 0 to 1."""
    readings = readings_of(passages)
    return np.asarray((readings.clarity if readings else 1) * passages.derived(sureness) ** POWER)


def _aspect_shares(passages: Passages, aspect: int) -> Floats:
    """How far each passage is about this aspect and no other."""
    assert passages.aspects is not None
    return np.asarray(passages.aspects.members[:, [aspect]].toarray().ravel().clip(0, 1))


def is_broken(passages: Passages) -> Mask:
    """Leans on earlier text, stops short, or asks."""
    if "broken" in passages.prepared:
        return np.asarray(passages.prepared["broken"][0])
    words = words_of(passages)
    leans = words.has_at(0, words.listed("anaphora"))
    finished = passages.texts.str.contains(r"[^.][.!。！]$|!!$").to_numpy()
    stops_short = words.has_at(-1, words.listed("dangling")) & ~finished
    unpaired = r"""^[^(]*[^:;(-]\)|(?:^|[^:;-])\([^)]*$|^[^"]*[^"0-9]"[^"]*$|^"[^"]*$"""
    odd = rf"[?？]|[:：]$|[<>]\w|https?:|{unpaired}"
    broken: Mask = leans | stops_short | passages.texts.str.contains(odd).to_numpy()
    return broken
