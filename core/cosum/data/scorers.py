"""What the importance, similarity and aspects hooks return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array, issparse

from cosum.data.arrays import Floats, Ints, Matrix, Sparse


class Importance(Protocol):
    """One that gives 0 to all that repeats a pick may say so with `avoids_repeats = True`."""

    def scores(self, picks: Sequence[int]) -> Floats:
        """How much each candidate is worth, from 0 to 1, given those already picked."""
        ...


@dataclass(frozen=True)
class FixedScores:
    """An importance that does not depend on earlier picks."""

    values: Floats

    def scores(self, picks: Sequence[int]) -> Floats:
        return self.values


class Similarity:
    """Cosines between the candidates' vectors, dense or sparse. Subclass it to compare otherwise.

    `same_point` is the value of `between` from which a passage makes a quote's point.
    """

    def __init__(self, vectors: Matrix, same_point: float = 0.7) -> None:
        self.vectors = unit_rows(vectors)
        self.same_point = same_point

    def __len__(self) -> int:
        return int(self.vectors.shape[0])

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        """How near each of `passages` (None: all) comes to each of `quotes`, as a dense table."""
        vectors: Any = self.vectors
        table = (vectors if passages is None else vectors[passages]) @ vectors[quotes].T
        return np.asarray(table.toarray() if isinstance(table, csr_array) else table)

    def to_sums(self, passages: Ints, quotes: Ints, shares: Floats) -> Floats:
        """How near each of `passages` comes to weighted sums of `quotes`, a column to a sum."""
        return self.between(passages, quotes) @ shares

    def scores(self, picks: Sequence[int]) -> Floats:
        """How near each candidate is to the summary so far, from 0 to 1."""
        if not len(picks):
            return np.zeros(len(self))
        nearest: Floats = self.between(None, np.asarray(picks)).max(axis=1)
        return nearest.clip(0, 1)


def unit_rows(vectors: Matrix) -> Matrix:
    """Scale each row to length 1. A zero row stays zero."""
    if not issparse(vectors):
        dense = np.asarray(vectors)
        lengths = np.linalg.norm(dense, axis=1, keepdims=True)
        return np.asarray(dense / np.where(lengths > 0, lengths, 1))
    rows: Any = csr_array(vectors)
    owner = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    lengths = np.sqrt(np.bincount(owner, rows.data**2, rows.shape[0]))
    data = rows.data / np.where(lengths > 0, lengths, 1)[owner]
    return csr_array((data, rows.indices, rows.indptr), shape=rows.shape)


@dataclass(frozen=True)
class Aspects:
    """Which passages speak of which aspects.

    `members` is passages by aspects; any entry above 0 puts the passage in that aspect.
    `profiles` may hold named aspects-by-terms weights for importance plugins to use.
    With `keep_empty`, an entity gets sections also for aspects that its reviews never mention.
    """

    names: Sequence[str]
    members: Sparse
    profiles: Mapping[str, Floats] = field(default_factory=dict)
    keep_empty: bool = False
