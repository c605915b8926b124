"""The baseline of news summaries: the first sentence of each document."""

from dataclasses import dataclass

import numpy as np

from cosum import Candidates, FixedScores, Importance, hookimpl


@dataclass
class Lead:
    """The first passage of each review in input order, then the second of each, and so on."""

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        passages, size = candidates.passages, len(candidates)
        position = candidates.rows - np.searchsorted(passages.review, candidates.review)
        input_order = passages.frame["review"].gather(candidates.rows).to_numpy()
        scores = np.empty(size)
        scores[np.lexsort((input_order, position))] = np.arange(size, 0, -1) / size
        return FixedScores(scores)
