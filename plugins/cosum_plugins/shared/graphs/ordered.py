"""The graph of passages with edges in one direction only, with no table of all pairs."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Matrix


class OrderedGraph:
    """The edges of W = V Vᵀ from each row to the earlier rows, or to the later ones.

    `graph @ x` is a running sum down each column of V, so it costs one reading of V.
    """

    def __init__(self, vectors: Matrix, later: bool) -> None:
        source: Any = vectors
        entries = csr_array(source).tocoo()
        rows, columns = entries.coords
        order = np.lexsort((-rows if later else rows, columns))
        self._rows, self._data = rows[order], entries.data[order].astype(np.float64)
        self._column_start = np.searchsorted(columns[order], columns[order])

    def __matmul__(self, values: Floats) -> Floats:
        before = np.concatenate([[0], np.cumsum(self._data * values[self._rows])])
        reached = self._data * (before[:-1] - before[self._column_start])
        return np.bincount(self._rows, reached, len(values)).astype(np.float64)
