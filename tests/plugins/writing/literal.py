import numpy as np

from cosum import hookimpl


class Literal:
    """Quotes each passage with a telling word, so that tests need not guess the default's picks."""

    @hookimpl
    def cosum_polarity(self, passages):
        has = passages.frame["text"].str.contains
        return has("excellent").to_numpy() * 1.0 - has("terrible|awful|horrible").to_numpy()

    @hookimpl
    def cosum_select(self, candidates, side):
        rows = np.flatnonzero(candidates.on_side(side))
        return rows[np.unique(candidates.wording[rows], return_index=True)[1]].tolist()
