"""Evidence: each passage of the side backs its nearest quote, if that is near enough."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Ints, hookimpl, option

# Bounds the table of passages by quotes, whatever the budget and the entity's size.
MOST_CELLS = 500_000


@dataclass
class Nearest:
    """A passage backs the nearest quote of its own side that makes the same point."""

    threshold: float | None = option(
        None, "How near is the same point. By default, what the similarity says.", min=0, max=1
    )

    @hookimpl
    def cosum_evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        similarity, quotes = candidates.similarity, np.asarray(picks)
        threshold = similarity.same_point if self.threshold is None else self.threshold
        signs = np.sign(candidates.polarity)
        backing = np.full(len(candidates), -1)
        step = max(MOST_CELLS // len(quotes), 1)
        for sign in set(signs[quotes].tolist()):
            places, eligible = np.flatnonzero(signs[quotes] == sign), np.flatnonzero(signs == sign)
            for start in range(0, len(eligible), step):
                rows = eligible[start : start + step]
                # Rounded, so that a tie goes to the earlier quote and not to an error of rounding.
                nearness = similarity.between(rows, quotes[places]).round(5)
                nearness[candidates.wording[rows, None] == candidates.wording[quotes[places]]] = 2
                near_enough = nearness.max(axis=1) >= max(threshold, 1e-5)
                backing[rows] = np.where(near_enough, places[nearness.argmax(axis=1)], -1)
        return backing
