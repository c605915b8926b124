"""Veverka 2018, 9.5.2: d if d < 1, else 1 / d, where d is the length of a column of ΣVᵀ."""

from dataclasses import dataclass

import numpy as np

from cosum import Candidates, FixedScores, Importance, hookimpl
from cosum_plugins.shared.scores import lengths
from cosum_plugins.thesis.space import InSpace


@dataclass
class InvertLength(InSpace):
    """The inverse of a sentence's length in the LSA space, which favours short sentences."""

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        length = lengths(self.space(candidates).coordinates)
        return FixedScores(np.minimum(length, 1 / length.clip(min=1)))
