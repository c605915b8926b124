"""Ozsoy et al. 2010; Veverka 2018, 7.2.2: entries of Vᵀ below their row's mean become 0."""

from dataclasses import dataclass

import numpy as np

from cosum import Candidates, FixedScores, Importance, hookimpl
from cosum_plugins.shared.scores import by_largest, lengths
from cosum_plugins.thesis.space import NOISE, InSpace


@dataclass
class Cross(InSpace):
    """A sentence's LSA length over the topics in which it is above average (Ozsoy et al.)."""

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        # Σ scales a row of Vᵀ and its mean alike, so the comparison can be made in ΣVᵀ.
        coordinates = self.space(candidates).coordinates
        means = coordinates.sum(axis=0) / max(len(candidates), 1)
        below = coordinates < means - NOISE * np.abs(means)
        return FixedScores(by_largest(lengths(np.where(below, 0, coordinates))))
