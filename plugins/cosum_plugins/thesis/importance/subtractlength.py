"""Veverka 2018, 9.5.1: `length`, with each pick's column subtracted from every column."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Importance, hookimpl, option
from cosum_plugins.shared.scores import by_largest, lengths
from cosum_plugins.thesis.importance.length import Length
from cosum_plugins.thesis.space import NOISE


@dataclass
class SubtractLength(Length):
    """The length of a sentence's LSA vector once the picks have been subtracted from it."""

    projection: bool = option(False, "Subtract only each vector's projection onto the picks.")

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        return _Remainders(self.coordinates(candidates), self.projection)


@dataclass(frozen=True)
class _Remainders:
    coordinates: Floats
    projection: bool

    def scores(self, picks: Sequence[int]) -> Floats:
        vectors = self.coordinates
        if not len(picks):
            return by_largest(lengths(vectors))
        if self.projection:
            picked = vectors[list(picks)]
            left = lengths(vectors - vectors @ (np.linalg.pinv(picked, rtol=NOISE) @ picked))
        else:
            # The earlier picks cancel out: (x - a) - (b - a) = x - b.
            left = lengths(vectors - vectors[picks[-1]])
        return by_largest(np.where(left > NOISE * lengths(vectors), left, 0))
