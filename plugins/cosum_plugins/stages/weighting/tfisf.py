"""TF-ISF: count / length · log(N / (n + 1)), with N and n counted within one entity."""

from dataclasses import dataclass

import numpy as np

from cosum import Passages, Sparse, hookimpl, option
from cosum_plugins.shared.frequencies import with_entries


@dataclass
class TfIsf:
    """A term's share of the sentence times its inverse sentence frequency in the entity."""

    smoothed: bool = option(False, "Use log((N + 1) / (n + 1)) + 1, which is always above 0.")

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        counts = passages.counts
        owner = np.repeat(np.arange(len(passages)), np.diff(counts.indptr))
        entity = passages.entity[owner]
        pairs = entity * len(passages.terms) + counts.indices
        _, pair, frequencies = np.unique(pairs, return_inverse=True, return_counts=True)
        size, having = np.bincount(passages.entity)[entity], frequencies[pair]
        isf = np.log((size + self.smoothed) / (having + 1)) + self.smoothed
        return with_entries(counts, counts.data / counts.sum(axis=1)[owner] * isf)
