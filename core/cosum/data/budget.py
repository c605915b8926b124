"""How long a section may be, and the greedy loop that keeps to it."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cosum.data.arrays import Floats, Mask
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
        chosen = list(picks)
        fits = np.full(len(candidates), self.sentences is None or len(chosen) < self.sentences)
        if self.words is not None:
            fits &= candidates.words <= self.words - candidates.words[chosen].sum()
        if self.bytes is not None:
            fits &= candidates.bytes <= self.bytes - candidates.bytes[chosen].sum() - len(chosen)
        return fits

    def fill(self, candidates: Candidates, score: Callable[[list[int]], Floats]) -> list[int]:
        """Pick the best-scoring candidate that fits, again and again, until none is left.

        `score(picks)` rates every candidate; -inf rules one out. Ties go to the earlier
        candidate, and no wording is picked twice. If every candidate is too long for an empty
        section, the best one is returned alone.
        """
        picks: list[int] = []
        said: set[str] = set()
        barred = np.zeros(len(candidates))
        words, size = self.words or math.inf, self.bytes or math.inf
        while len(candidates) and len(picks) != self.sentences and min(words, size) > 0:
            scores = score(picks)
            while (open_scores := scores + barred)[best := int(open_scores.argmax())] > -np.inf:
                if candidates.words[best] > words or candidates.bytes[best] > size:
                    barred[~self.fits(candidates, picks)] = -np.inf
                elif (letters := _letters(candidates.text(best))) in said:
                    barred[candidates.wording == candidates.wording[best]] = -np.inf
                else:
                    break
            else:
                return picks or ([int(scores.argmax())] if scores.max() > -np.inf else [])
            said.add(letters)
            picks.append(best)
            barred[best] = -np.inf
            words -= int(candidates.words[best])
            size -= int(candidates.bytes[best]) + 1
        return picks


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())
