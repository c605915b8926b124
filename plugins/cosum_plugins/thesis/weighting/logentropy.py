"""log(1 + tf) · (1 + Σ p log p / log N), with p = tf / the term's total count."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from cosum import Passages, Sparse, hookimpl
from cosum_plugins.shared.frequencies import TermTable, with_entries


@dataclass
class LogEntropy:
    """Log term frequency, lowered for terms that are spread evenly over all sentences."""

    _focus: TermTable | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        counts, size = passages.counts, len(passages.terms)
        shares = counts.data / np.bincount(counts.indices, counts.data, size)[counts.indices]
        entropy = -np.bincount(counts.indices, shares * np.log(shares), size)
        # With one sentence the entropy is 0, and so is log N.
        focus = 1 - entropy / np.log(max(len(passages), 2))
        self._focus = TermTable(passages.terms, pl.Series(focus.round(12)))

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        if self._focus is None:
            self.cosum_fit(passages)
            return self.cosum_weight(passages)
        counts, focus = passages.counts, self._focus.look_up(passages.terms, default=1)
        return with_entries(counts, np.log1p(counts.data) * focus[counts.indices])
