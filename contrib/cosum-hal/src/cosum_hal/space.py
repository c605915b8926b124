"""The Hyperspace Analogue to Language (Lund and Burgess 1996), as in Veverka 2018, chapter 6."""

import numpy as np
from scipy.sparse import csr_array

from cosum import Passages, Sparse


def cooccurrences(passages: Passages, window: int) -> Sparse:
    """Terms by terms. Two terms of a passage at distance δ ≤ window add window − δ + 1."""
    terms = passages.term_of[passages.tokens.ids]
    terms, owner = terms[terms >= 0], passages.tokens.owner[terms >= 0]
    shape = (len(passages.terms), len(passages.terms))
    following: Sparse = csr_array(shape, dtype=np.float64)
    for distance in range(1, window + 1):
        first = np.flatnonzero(owner[:-distance] == owner[distance:])
        gains = np.full(len(first), window - distance + 1.0)
        pairs = csr_array((gains, (terms[first], terms[first + distance])), shape=shape)
        following = csr_array(following + pairs)
    return csr_array(following + following.T)


def above_chance(table: Sparse) -> Sparse:
    """Each entry times its positive pointwise mutual information.

    Frequent words stand beside everything, so raw rows all point the same way.
    """
    totals, cells = table.sum(axis=1), table.tocoo()
    information = np.log(cells.data * totals.sum() / (totals[cells.row] * totals[cells.col]))
    return csr_array((cells.data * information.clip(min=0), cells.coords), shape=table.shape)


def strongest(table: Sparse, most: int) -> Sparse:
    """Each row's `most` largest entries. Ties go to the earlier column."""
    cells = table.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    kept = order[np.arange(len(order)) - table.indptr[cells.row[order]] < most]
    return csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), shape=table.shape)
