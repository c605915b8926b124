"""The default selection: distinct points, and none for the sake of filling the budget."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cosum import Budget, Candidates, Floats, hookimpl
from cosum_plugins.default.quotability import QUOTE_WORDS

LEAST_WORTH = 1e-9
# A point must speak for this many reviews in N, where the budget is N words. So chance groups
# stay out of a large product's summary, and a larger budget brings smaller points.
RAREST = 4
BYTES_TO_A_WORD = 6


@dataclass
class Points:
    """The most important passage of the side that repeats no pick, while any has importance."""

    many_entities: ClassVar = True

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> Sequence[int]:
        importance, on_side = candidates.importance, candidates.on_side(side)
        avoids_repeats = getattr(importance, "avoids_repeats", False)
        least = RAREST / _words(budget) if getattr(importance, "are_shares", False) else 0

        def score(picks: list[int]) -> Floats:
            worth = importance.scores(picks) * on_side
            if not avoids_repeats:
                # To such an importance, 0 means the least, not "leave it out".
                nearness = candidates.similarity.scores(picks)
                is_new = nearness < candidates.similarity.same_point
                worth = (worth + LEAST_WORTH * on_side) * (1 - nearness) * is_new
            worth[worth <= least * bool(picks)] = -np.inf
            return worth

        return budget.fill(candidates, score)


def _words(budget: Budget) -> float:
    """Its size in words; never under the usual 100, as a small budget limits itself."""
    quotes, size = budget.sentences or math.inf, budget.bytes or math.inf
    words = min(budget.words or math.inf, quotes * QUOTE_WORDS, size / BYTES_TO_A_WORD)
    return max(words, 100)
