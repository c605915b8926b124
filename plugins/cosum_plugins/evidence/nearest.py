"""Evidence: each passage of the side backs its nearest quote, if that is near enough."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Ints, hookimpl, option

# Bounds the table of passages by quotes, whatever the budget and the entity's size.
MOST_CELLS = 2_000_000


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
        eligible = np.flatnonzero(np.isin(signs, signs[quotes]))
        backing = np.full(len(candidates), -1)
        step = max(MOST_CELLS // len(quotes), 1)
        for start in range(0, len(eligible), step):
            rows = eligible[start : start + step]
            nearness = similarity.between(rows, quotes) * (signs[rows, None] == signs[quotes])
            # Rounding must not decide a tie: it goes to the earlier quote.
            nearest = nearness.round(6).argmax(axis=1)
            best = nearness[np.arange(len(rows)), nearest]
            backing[rows] = np.where((best >= threshold) & (best > 0), nearest, -1)
        for place, quote in enumerate(picks):
            backing[(candidates.wording == candidates.wording[quote]) & (signs == signs[quote])] = (
                place
            )
        return backing
