"""Veverka 2018, 9.6.1: the largest cosine with a chosen sentence, in the LSA space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Ints, Similarity, hookimpl, option
from cosum_plugins.thesis.space import InSpace


@dataclass
class SimSent(InSpace):
    """The LSA cosine with the nearest sentence of the summary."""

    same_point: float = option(
        0.9, "The LSA cosine from which a passage is evidence.", min=0, max=1
    )
    overlap: float = option(
        0.3, "The cosine of plain terms that evidence also needs.", min=0, max=1
    )

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        return ToNearest(candidates, self)


class ToNearest(Similarity):
    def __init__(self, candidates: Candidates, plugin: SimSent) -> None:
        self.coordinates = plugin.space(candidates).coordinates
        super().__init__(self.coordinates, plugin.same_point)
        self._by_terms = Similarity(candidates.weights, plugin.overlap)

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        # In a few dimensions unrelated sentences often point the same way, at any threshold.
        overlaps = self._by_terms.between(passages, quotes) >= self._by_terms.same_point
        return super().between(passages, quotes) * overlaps

    def scores(self, picks: Sequence[int]) -> Floats:
        cosines = np.asarray(self.vectors[list(picks)] @ self.vectors.T)
        nearest: Floats = cosines.max(axis=0, initial=0)
        return nearest.clip(max=1)
