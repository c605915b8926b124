"""Veverka 2018, 9.1.1: divide the sentences by polarity, then summarize each side on its own."""

from dataclasses import dataclass

import numpy as np

from cosum import Budget, Candidates, hookimpl
from cosum_plugins.thesis.selection.rules import UntilThreshold


@dataclass
class Split(UntilThreshold):
    """Pick by importance alone, worked out among the sentences of one side."""

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        members = np.flatnonzero(candidates.on_side(side))
        own = candidates if len(members) == len(candidates) else candidates.subset(members)
        picks = budget.fill(own, lambda picks: self.admitted(own.importance.scores(picks)))
        return [int(members[pick]) for pick in picks]
