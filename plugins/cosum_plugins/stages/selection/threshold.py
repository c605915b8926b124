"""The TF-ISF paper's selection: go down the ranking, and skip what is too like a pick."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cosum import Budget, Candidates, Floats, hookimpl, option


@dataclass
class Threshold:
    """Pick by importance, but skip a passage that is too similar to one already picked."""

    similarity: float = option(0.4, "Skip above this similarity. 1 skips none.", min=0, max=1)
    against: Literal["all", "first"] = option("all", "The picks that a passage is compared with.")
    overflow: Literal["skip", "stop"] = option(
        "skip", "When the next passage does not fit: look for a shorter one, or end the section."
    )

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        on_side = candidates.on_side(side)
        # Nothing is similar to a passage with no terms ("2.1."), so such would fill every gap.
        is_empty = np.diff(candidates.counts.indptr) == 0

        def score(picks: list[int]) -> Floats:
            scores = np.where(on_side, candidates.importance.scores(picks), -np.inf)
            if not picks:
                return scores
            nearness = candidates.similarity.scores(picks if self.against == "all" else picks[:1])
            scores[is_empty | (nearness.round(6) > self.similarity)] = -np.inf
            if self.overflow == "stop":
                scores[np.isin(candidates.wording, candidates.wording[picks])] = -np.inf
                ranking = np.argsort(-scores, kind="stable")
                too_long = ~budget.fits(candidates, picks)[ranking]
                scores[ranking[np.logical_or.accumulate(too_long)]] = -np.inf
            return scores

        return budget.fill(candidates, score)
