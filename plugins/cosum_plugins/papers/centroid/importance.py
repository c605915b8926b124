"""The TF-ISF paper's ranking: the cosine of a sentence with the whole text."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from cosum import Candidates, FixedScores, Importance, hookimpl, option


@dataclass
class Centroid:
    """The cosine with the centre of all passages, among the similarity's vectors."""

    centre: Literal["text", "mean"] = option(
        "text", "All passages as one long sentence, or their mean, in which each counts alike."
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        vectors: Any = candidates.similarity.vectors
        mass = np.ones(len(candidates))
        if self.centre == "text":
            # Undoes the unit length and TF's division by the words, which leaves count · ISF.
            weights = candidates.weights
            mass = candidates.counts.sum(axis=1) * np.sqrt((weights * weights).sum(axis=1))
        centre = vectors.T @ mass
        cosines = vectors @ centre / (np.linalg.norm(centre) or 1)
        return FixedScores(cosines.clip(0, 1).round(12))
