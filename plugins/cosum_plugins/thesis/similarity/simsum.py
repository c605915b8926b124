"""Veverka 2018, 9.6.2: the cosine with the mean of the chosen sentences, in the LSA space."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Similarity, hookimpl
from cosum_plugins.thesis.similarity.simsent import SimSent, ToNearest


@dataclass
class SimSum(SimSent):
    """The LSA cosine with the mean of the summary's sentences."""

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        return _ToMean(candidates, self)


class _ToMean(ToNearest):
    def scores(self, picks: Sequence[int]) -> Floats:
        total = self.coordinates[list(picks)].sum(axis=0)
        cosines: Floats = self.vectors @ (total / (np.linalg.norm(total) or 1))
        return cosines.clip(0, 1)
