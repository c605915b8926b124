"""How long a section may be, and the greedy loop that keeps to it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cosum.data.arrays import Floats, Ints, Mask
from cosum.data.candidates import Candidates
from cosum.errors import ConfigError

_NOT_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Budget:
    """Limits on one section. All that are set must hold. Bytes count a space between quotes."""

    words: int | None = None
    sentences: int | None = None
    bytes: int | None = None

    def __post_init__(self) -> None:
        for name, limit in vars(self).items():
            if limit is not None and (not isinstance(limit, int | np.integer) or limit < 1):
                raise ConfigError(f"'{name}' must be a whole number of 1 or more, not {limit!r}.")

    def fits(self, candidates: Candidates, picks: Sequence[int]) -> Mask:
        """Which candidates could be added to `picks` within the limits."""
        chosen, entity = np.array(picks, dtype=np.int64), candidates.entity
        fits = np.ones(len(candidates), dtype=bool)
        for name, limit in vars(self).items():
            if limit is not None:
                sizes = np.ones(len(fits)) if name == "sentences" else getattr(candidates, name)
                spent = sizes[chosen] + (name == "bytes")
                room = limit - np.bincount(entity[chosen], spent, len(candidates.starts))
                fits &= sizes <= room[entity]
        return fits

    def fill(self, candidates: Candidates, score: Callable[[list[int]], Floats]) -> list[int]:
        """Pick the best-scoring candidate that fits, again and again, until none is left.

        `score(picks)` rates every candidate; -inf rules one out. Ties go to the earlier
        candidate, and no wording is picked twice. If every candidate is too long for an empty
        section, the best one is returned alone. Many entities each pick one in every round.
        """
        picks: list[int] = []
        if not len(candidates):
            return picks
        said: set[tuple[int, str]] = set()
        entity, scores, is_open = candidates.entity, score(picks), self.fits(candidates, picks)
        is_open |= candidates.total(is_open & (scores > -np.inf)) == 0
        while len(bests := _bests(candidates, np.where(is_open, scores, -np.inf))):
            texts = candidates.passages.texts.gather(candidates.rows[bests]).to_list()
            keys = list(zip(entity[bests].tolist(), map(_letters, texts), strict=True))
            new = [best for best, key in zip(bests.tolist(), keys, strict=True) if key not in said]
            said.update(keys)
            picks += new
            tried = np.full(len(candidates.starts), -1)
            tried[entity[bests]] = candidates.wording[bests]
            tried = tried[entity]
            is_open &= (tried >= 0) & (tried != candidates.wording) & self.fits(candidates, picks)
            scores = score(picks) if new and is_open.any() else scores
        return picks


def _bests(candidates: Candidates, scores: Floats) -> Ints:
    """Each entity's first candidate with its highest score, unless that is -inf."""
    starts = candidates.starts[:-1]
    highest = np.maximum.reduceat(scores, starts)
    tied = (scores == highest[candidates.entity]).nonzero()[0]
    return np.asarray(tied[tied.searchsorted(starts[highest > -np.inf])])


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())
