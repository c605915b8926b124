"""The default selection: distinct points, and none for the sake of filling the budget."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Budget, Candidates, Floats, hookimpl

LEAST_WORTH = 1e-9


@dataclass
class Points:
    """The most important passage of the side that repeats no pick, while any has importance."""

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> Sequence[int]:
        importance, on_side = candidates.importance, candidates.on_side(side)
        avoids_repeats = getattr(importance, "avoids_repeats", False)

        def score(picks: list[int]) -> Floats:
            worth = importance.scores(picks) * on_side
            if not avoids_repeats:
                # To such an importance, 0 means the least, not "leave it out".
                nearness = candidates.similarity.scores(picks)
                is_new = nearness < candidates.similarity.same_point
                worth = (worth + LEAST_WORTH * on_side) * (1 - nearness) * is_new
            worth[worth <= 0] = -np.inf
            return worth

        return budget.fill(candidates, score)
