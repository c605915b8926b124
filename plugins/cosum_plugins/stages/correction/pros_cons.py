"""A reviewer who fills in a field for pros or for cons has named the side."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Passages, hookimpl


@dataclass
class ProsCons:
    """Nothing from a pros field is a complaint, and nothing from a cons field is praise."""

    @hookimpl
    def cosum_correct(self, passages: Passages) -> Floats:
        contradicts = passages.polarity * passages.frame["side"].to_numpy() < 0
        return np.where(contradicts, 0, passages.polarity)
