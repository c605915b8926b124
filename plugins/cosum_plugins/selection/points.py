"""The default selection: distinct points, and none for the sake of filling the budget."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Budget, Candidates, Floats, hookimpl, option


@dataclass
class Points:
    """The most important passage of the side that repeats no pick, while any has importance."""

    brevity: float = option(0.0, "Importance is divided by the words to this power.", min=0)

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> Sequence[int]:
        importance, similarity = candidates.importance, candidates.similarity
        scale = candidates.on_side(side) / candidates.words**self.brevity

        def score(picks: list[int]) -> Floats:
            nearness = similarity.scores(picks)
            worth = importance.scores(picks) * scale * (1 - nearness)
            return np.where((worth > 0) & (nearness < similarity.same_point), worth, -np.inf)

        return budget.fill(candidates, score)
