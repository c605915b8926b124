"""A reviewer who fills in a field for pros or for cons has named the side."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Passages, hookimpl


@dataclass
class ProsCons:
    """An answer in a pros field is praise, and one in a cons field is a complaint."""

    @hookimpl
    def cosum_correct(self, passages: Passages) -> Floats:
        side, answer = (passages.frame[name].to_numpy() for name in ("side", "row"))
        agreement = passages.polarity * side
        # "Faster pickup" reads as praise, and is the whole complaint. But beside a plain
        # complaint, kind words are only an aside.
        is_plain = np.bincount(answer, agreement > 0)[answer] > 0
        corrected = np.where(agreement < 0, 0, passages.polarity)
        return np.where((side != 0) & ~is_plain, side, corrected)
