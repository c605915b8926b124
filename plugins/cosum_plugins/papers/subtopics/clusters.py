"""From counts to clusters of terms: filter, make vectors, cluster."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Ints, Sparse
from cosum_plugins.papers.subtopics.clustering import bic_gain, k_means, normality_gain, split_means
from cosum_plugins.papers.subtopics.filtering import filter_terms
from cosum_plugins.papers.subtopics.mixture import hard_emissions, soft_emissions
from cosum_plugins.papers.subtopics.settings import ClusterOptions
from cosum_plugins.papers.subtopics.vectors import term_vectors

CLUSTERS = 16
MOST_CLUSTERS = 30
# A small vocabulary gets fewer clusters, unless their number is given.
TERMS_PER_CLUSTER = 5


@dataclass(frozen=True)
class Clusters:
    """The kept columns of the counts; each one's cluster; and p(t|k), kept terms by clusters."""

    kept: Ints
    labels: Ints
    emissions: Floats


def find_clusters(counts: Sparse, document: Ints, options: ClusterOptions) -> Clusters | None:
    """None if no term passes the filters."""
    if not counts.nnz:
        return None
    kept = filter_terms(
        counts,
        document,
        most=options.terms,
        rare=options.rare,
        even=options.even,
        product=options.product,
    )
    if not len(kept):
        return None
    norm = options.norm or ("l1" if options.literal else "l2")
    diagonal = options.literal if options.diagonal is None else options.diagonal
    vectors = term_vectors(counts[:, kept], options.vector, norm, diagonal)
    labels = _cluster(vectors, options)
    emissions = soft_emissions(vectors, labels) if options.soft else hard_emissions(labels)
    return Clusters(kept, labels, emissions)


def _cluster(vectors: Floats, options: ClusterOptions) -> Ints:
    rng = np.random.default_rng(options.seed)
    usual = "x-means" if options.literal and not options.clusters else "k-means"
    if (method := options.clustering or usual) == "k-means":
        k = options.clusters or min(CLUSTERS, len(vectors) // TERMS_PER_CLUSTER + 1)
        return k_means(vectors, k, rng)
    gain = bic_gain if method == "x-means" else normality_gain
    return split_means(vectors, options.clusters or MOST_CLUSTERS, gain, rng)
