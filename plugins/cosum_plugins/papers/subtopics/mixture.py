"""The paper's labelling: each block alone, by EM; then neighbours that share a label merge."""

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Ints, Mask, Sparse
from cosum_plugins.papers.subtopics.clustering import centres_of, squared_distances, squared_error
from cosum_plugins.shared.meter import tracked

MOST_ROUNDS = 100
TOLERANCE = 1e-6
BLOCKS_AT_ONCE = 5000


def hard_emissions(labels: Ints) -> Floats:
    """p(t|k), terms by clusters: even over the cluster's own terms."""
    members = np.eye(labels.max() + 1)[labels]
    return np.asarray(members / members.sum(axis=0))


def soft_emissions(vectors: Floats, labels: Ints) -> Floats:
    """p(t|k) that falls with the distance to the centre, in units of the mean squared distance."""
    if (variance := squared_error(vectors, labels) / len(labels)) == 0:
        return hard_emissions(labels)
    distances = squared_distances(vectors, centres_of(vectors, labels))
    density = np.exp((distances.min(axis=0) - distances) / (2 * variance)).clip(min=1e-100)
    return np.asarray(density / density.sum(axis=0))


def block_weights(counts: Sparse, emissions: Floats) -> Floats:
    """p(k), blocks by clusters. A block with no term has zeros."""
    starts = range(0, counts.shape[0], BLOCKS_AT_ONCE)
    runs = (counts[at : at + BLOCKS_AT_ONCE] for at in starts)
    return np.vstack([_em(run, emissions) for run in tracked(runs, len(starts))])


def _em(counts: Sparse, emissions: Floats) -> Floats:
    block = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    shares, of_entry = counts.data / counts.sum(axis=1)[block], emissions[counts.indices]
    weights = np.full((counts.shape[0], emissions.shape[1]), 1 / emissions.shape[1])
    for _ in range(MOST_ROUNDS):
        likelihood = np.einsum("ij,ij->i", weights[block], of_entry)
        ratios = csr_array((shares / likelihood, counts.indices, counts.indptr), counts.shape)
        before, weights = weights, weights * (ratios @ emissions)
        if np.abs(weights - before).max() < TOLERANCE:
            break
    return weights


def heaviest(weights: Floats, near: float) -> Mask:
    """Each block's clusters: those with at least `near` times its largest weight."""
    return np.asarray((weights > 0) & (weights >= near * weights.max(axis=1)[:, None] - 1e-9))


def merge(labels: Mask, opens_document: Mask) -> Mask:
    """Which blocks open a segment. One with no label has those of the block before it."""
    own = np.where(labels.any(axis=1) | opens_document, np.arange(len(labels)), 0)
    labels = labels[np.maximum.accumulate(own)]
    before = np.roll(labels, 1, axis=0)
    return np.asarray(opens_document | (before.any(axis=1) & ~(labels & before).any(axis=1)))
