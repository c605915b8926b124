"""How long a section may be, and the greedy loop that keeps to it."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cosum.arrays import Floats, Mask
from cosum.candidates import Candidates
from cosum.errors import ConfigError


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
        unused = np.ones(len(candidates), dtype=bool)
        while len(candidates):
            fits = self.fits(candidates, picks) & unused
            if picks and not fits.any():
                break
            scores = score(picks)
            affordable = np.where(fits, scores, -np.inf)
            if not picks and affordable.max() == -np.inf < scores.max():
                return [int(scores.argmax())]
            while affordable[best := int(affordable.argmax())] > -np.inf:
                copies = candidates.wording == candidates.wording[best]
                unused[copies], affordable[copies] = False, -np.inf
                if (letters := _letters(candidates.text(best))) not in said:
                    said.add(letters)
                    picks.append(best)
                    break
            else:
                break
        return picks


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
