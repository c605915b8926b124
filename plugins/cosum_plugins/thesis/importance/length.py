"""Steinberger and Ježek 2004; Veverka 2018, 7.2.2: d, the length of a column of ΣVᵀ."""

from dataclasses import dataclass

from cosum import Candidates, FixedScores, Floats, Importance, hookimpl, option
from cosum_plugins.shared.scores import by_largest, lengths
from cosum_plugins.thesis.space import InSpace


@dataclass
class Length(InSpace):
    """The length of a sentence's vector in the LSA space (Steinberger and Ježek)."""

    drop_negative: bool = option(False, "Set the negative coordinates to 0 first.")

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        return FixedScores(by_largest(lengths(self.coordinates(candidates))))

    def coordinates(self, candidates: Candidates) -> Floats:
        coordinates = self.space(candidates).coordinates
        return coordinates.clip(min=0) if self.drop_negative else coordinates
