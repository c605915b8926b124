"""Per-term statistics of the collection, kept by the term's text."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Floats, Passages, Sparse


@dataclass(frozen=True)
class TermTable:
    terms: pl.Series
    values: pl.Series

    def look_up(self, terms: pl.Series, default: float) -> Floats:
        """`default` is for terms that the fitted sample did not have."""
        found = terms.replace_strict(
            self.terms, self.values, default=default, return_dtype=pl.Float64
        )
        return found.to_numpy()


def passage_frequencies(passages: Passages) -> Floats:
    """In how many passages each term is."""
    return np.bincount(passages.counts.indices, minlength=len(passages.terms)).astype(np.float64)


def with_entries(counts: Sparse, entries: Floats) -> Sparse:
    """A matrix that has `entries` wherever `counts` has a count."""
    return csr_array((entries, counts.indices, counts.indptr), shape=counts.shape)
