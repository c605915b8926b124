"""Plain cosines between the passages' term weights."""

from dataclasses import dataclass

from cosum import Candidates, Similarity, hookimpl, option


@dataclass
class Cosine:
    """The cosine of two passages' weighted terms."""

    same_point: float = option(0.3, "The cosine from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        return Similarity(candidates.weights, self.same_point)
