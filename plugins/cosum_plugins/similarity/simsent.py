"""Veverka 2018, 9.6.1: the largest cosine with a chosen sentence, in the LSA space."""

from dataclasses import dataclass

from cosum import Candidates, Similarity, hookimpl, option
from cosum_plugins.lsa.space import InSpace


@dataclass
class SimSent(InSpace):
    """The LSA cosine with the nearest sentence of the summary."""

    same_point: float = option(0.95, "The cosine from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        return Similarity(self.space(candidates).coordinates, self.same_point)
