"""Veverka 2018, 7.2.1: (1 + log10 tf) · log10(N / df)."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from cosum import Passages, Sparse, hookimpl
from cosum_plugins.shared.frequencies import TermTable, passage_frequencies, with_entries


@dataclass
class TfIdf:
    """Log term frequency times inverse sentence frequency over all entities."""

    _size: int = field(default=0, init=False, repr=False)
    _frequencies: TermTable | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        self._size = len(passages)
        self._frequencies = TermTable(passages.terms, pl.Series(passage_frequencies(passages)))

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        if self._frequencies is None:
            self.cosum_fit(passages)
            return TfIdf.cosum_weight(self, passages)
        idf = np.log10(self._size / self._frequencies.look_up(passages.terms, default=1))
        counts = passages.counts
        return with_entries(counts, (1 + np.log10(counts.data)) * idf[counts.indices])
