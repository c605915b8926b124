"""Veverka 2018, 7.3: the side's most important sentence, then the highest ±imp · pol / sim."""

from dataclasses import dataclass

from cosum import Budget, Candidates, Floats, hookimpl, option
from cosum_plugins.thesis.selection.rules import UntilThreshold, signed_polarity


@dataclass
class Ratio(UntilThreshold):
    """Pick by importance times polarity, divided by likeness to the summary."""

    smoothing: float = option(0.01, "Added to the similarity, which may be 0.", min=1e-5)

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        polarity = signed_polarity(candidates, side)

        def score(picks: list[int]) -> Floats:
            scores = candidates.importance.scores(picks)
            if picks:
                scores = scores * polarity / (candidates.similarity.scores(picks) + self.smoothing)
            return self.admitted(scores, polarity > 0)

        return budget.fill(candidates, score)
