"""The latent semantic space of a set of candidates: M = UΣVᵀ, cut to k dimensions."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates, Floats, Sparse, option

# Up to this size, all of a dense Gram matrix's eigenvectors cost less than ARPACK's few.
LARGEST_DENSE = 150
# Relative to the largest singular value. Going through a Gram matrix leaves about 1e-8.
NOISE = 1e-6


@dataclass(frozen=True)
class Space:
    """`strengths` is Σ's diagonal, and `coordinates` has a row for each column of ΣVᵀ.

    There is always a dimension: with no weighted term at all, one in which everything is 0.
    """

    strengths: Floats
    coordinates: Floats

    @property
    def topics(self) -> Floats:
        """Vᵀ: a row for each topic."""
        return (self.coordinates / self.strengths).T


@dataclass
class InSpace:
    """A plugin that works in the space. Those with equal `dimensions` share one SVD."""

    dimensions: int = option(10, "How many topics the SVD keeps (k).", min=1)

    def space(self, candidates: Candidates) -> Space:
        return candidates.derived(_space, self.dimensions)


def _space(candidates: Candidates, dimensions: int) -> Space:
    return decompose(candidates.weights, dimensions)


def decompose(weights: Sparse, dimensions: int) -> Space:
    """The truncated SVD of passages by terms. A matrix of lower rank gets fewer dimensions."""
    size = weights.shape[0]
    if not weights.data.any():
        return Space(np.ones(1), np.zeros((size, 1)))
    weights = _without_unused_terms(weights)
    if size <= weights.shape[1]:
        strengths, vectors = _left_singular(weights, dimensions)
        term_vectors = weights.T @ vectors / strengths
    else:
        strengths, term_vectors = _left_singular(weights.T.tocsr(), dimensions)
    # ΣVᵀ = UᵀM gives equal passages equal bits, so that their ties stay ties.
    coordinates = weights @ term_vectors
    magnitudes = np.abs(coordinates)
    # A passage outside every kept topic would otherwise get a direction made of rounding errors.
    coordinates[magnitudes < NOISE * strengths[0] / np.sqrt(size)] = 0
    largest = (magnitudes >= magnitudes.max(axis=0) * (1 - NOISE)).argmax(axis=0)
    coordinates *= np.sign(coordinates[largest, np.arange(len(strengths))])
    return Space(strengths, coordinates)


def _without_unused_terms(weights: Sparse) -> Sparse:
    used = np.zeros(weights.shape[1], dtype=bool)
    used[weights.indices] = True
    places = np.cumsum(used, dtype=weights.indices.dtype) - 1
    shape = (weights.shape[0], int(places[-1]) + 1)
    return csr_array((weights.data, places[weights.indices], weights.indptr), shape=shape)


def _left_singular(wide: Sparse, count: int) -> tuple[Floats, Floats]:
    """The largest singular values that are not 0, falling, and their left vectors as columns."""
    size, tall = wide.shape[0], wide.T
    if size <= max(LARGEST_DENSE, 3 * count):
        squares, vectors = np.linalg.eigh((wide @ tall).toarray())
    else:
        from scipy.sparse.linalg import LinearOperator, eigsh

        gram = LinearOperator((size, size), lambda x: wide @ (tall @ x), dtype=np.float64)
        # The seed fixes the start, and the restarts that a matrix of low rank needs.
        squares, vectors = eigsh(gram, count, tol=1e-9, rng=0)
    order = np.argsort(-squares, kind="stable")[:count]
    order = order[squares[order] > NOISE**2 * squares[order[0]]]
    return np.sqrt(squares[order]), vectors[:, order]
