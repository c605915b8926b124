"""Veverka 2018, 9.1.2: pick the highest ±pol · (1 + imp) · (1 − sim)^p."""

from dataclasses import dataclass

from cosum import Budget, Candidates, Floats, hookimpl, option
from cosum_plugins.thesis.selection.rules import UntilThreshold, signed_polarity


@dataclass
class Score(UntilThreshold):
    """Pick by polarity times importance times novelty, with one space for both sides."""

    power: float = option(1.0, "How hard likeness to the summary is punished (p).", min=0)

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        polarity = signed_polarity(candidates, side)

        def score(picks: list[int]) -> Floats:
            novelty = (1 - candidates.similarity.scores(picks)).clip(min=0) ** self.power
            importance = candidates.importance.scores(picks)
            return self.admitted(polarity * (1 + importance) * novelty, polarity > 0)

        return budget.fill(candidates, score)
