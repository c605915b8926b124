"""Veverka 2018, 7.2.1: 1 if the sentence has the term."""

from dataclasses import dataclass

import numpy as np

from cosum import Passages, Sparse, hookimpl
from cosum_plugins.shared.frequencies import with_entries


@dataclass
class Binary:
    """1 for each term that a sentence has."""

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        return with_entries(passages.counts, np.ones(passages.counts.nnz))
