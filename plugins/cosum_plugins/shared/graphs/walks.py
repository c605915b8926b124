"""Walks on the graph of passages, with no table of all pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from cosum import Floats, Matrix

TOLERANCE = 1e-10
MOST_STEPS = 500


def settle(step: Callable[[Floats], Floats], start: Floats) -> Floats:
    """Power iteration: repeat `step` until it changes next to nothing, or MOST_STEPS times."""
    values = start
    for _ in range(MOST_STEPS):
        values, before = step(values), values
        if np.abs(values - before).sum() <= TOLERANCE * np.abs(values).sum():
            break
    return values


def without_signs(vectors: Matrix) -> Matrix:
    """Vectors of the same lengths whose products count only the coordinates that agree in sign.

    A walk needs edges that are not negative. Vectors with no negative entry stay as they are.
    """
    if isinstance(vectors, np.ndarray):
        signed = (vectors < 0).any()
        return np.hstack([vectors.clip(min=0), (-vectors).clip(min=0)]) if signed else vectors
    if (vectors.data < 0).any():
        return csr_array(hstack([vectors.maximum(0), (-vectors).maximum(0)]))
    return vectors


class Graph:
    """The edges W = V Vᵀ between the rows of V. `graph @ x` is W x, at the cost of reading V."""

    def __init__(self, vectors: Matrix, loops: bool = False) -> None:
        rows: Any = vectors.astype(np.float64)
        if isinstance(rows, csr_array):
            # One entity uses few of a batch's terms.
            used, columns = np.unique(rows.indices, return_inverse=True)
            rows = csr_array((rows.data, columns, rows.indptr), shape=(rows.shape[0], len(used)))
        self._rows, self._columns = rows, rows.T
        self._dropped = np.zeros(rows.shape[0]) if loops else (rows * rows).sum(axis=1)

    def __matmul__(self, values: Floats) -> Floats:
        return np.asarray(self._rows @ (self._columns @ values) - self._dropped * values)

    def degrees(self) -> Floats:
        """Each node's edges, summed. What rounding leaves of a dropped loop counts as 0."""
        sums = self @ np.ones(len(self._dropped))
        return np.where(sums > 1e-12 * self._dropped, sums, 0)


def reciprocal(values: Floats) -> Floats:
    """1 / x, and 0 for a node with no edges."""
    return np.asarray(np.divide(1, values, out=np.zeros(len(values)), where=values > 0))
