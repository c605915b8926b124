"""What the thesis's three selections share."""

from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Mask, option


@dataclass
class UntilThreshold:
    """A selection that ends with the budget, or when no score reaches the threshold."""

    threshold: float = option(0.0, "Stop when the best score falls below this.", min=0)

    def admitted(self, scores: Floats, eligible: Mask | bool = True) -> Floats:
        return np.where(eligible & (scores >= self.threshold), scores, -np.inf)


def signed_polarity(candidates: Candidates, side: int) -> Floats:
    """±pol: above 0 on the side. With no side, polarity has no say, so it is 1 for all."""
    return candidates.polarity * side if side else np.ones(len(candidates))
