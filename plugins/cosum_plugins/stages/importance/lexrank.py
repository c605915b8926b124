"""Erkan and Radev 2004: PageRank on the cosines between sentences."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from cosum import (
    Candidates,
    ConfigError,
    FixedScores,
    Floats,
    Importance,
    Matrix,
    Sparse,
    hookimpl,
    option,
)
from cosum_plugins.shared.graphs.walks import Graph, reciprocal, settle, without_signs
from cosum_plugins.shared.scores import by_largest

# A threshold has to see every pair.
MOST_WITH_THRESHOLD = 5000
BLOCK_ROWS = 250


@dataclass
class LexRank:
    """How often a random walk along the similarity's cosines visits a passage (LexRank)."""

    damping: float = option(0.85, "The chance to follow an edge, not to jump.", min=0, max=0.95)
    threshold: float | None = option(
        None, "Link only pairs above this cosine, all alike. None is continuous.", min=0, max=1
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        vectors, size = candidates.similarity.vectors, len(candidates)
        edges: Graph | Sparse
        if self.threshold is None:
            edges = Graph(without_signs(vectors), loops=True)
        else:
            edges = _links(vectors, self.threshold)
        share = reciprocal(edges @ np.ones(size))

        # What a passage with no edges would pass on is lost, which only scales the result.
        def step(visits: Floats) -> Floats:
            return (1 - self.damping) / size + self.damping * (edges @ (visits * share))

        return FixedScores(by_largest(settle(step, np.full(size, 1 / size))).round(12))


def _links(vectors: Matrix, threshold: float) -> Sparse:
    rows: Any = vectors
    if (size := rows.shape[0]) > MOST_WITH_THRESHOLD:
        raise ConfigError(
            f"lexrank.threshold compares all pairs, so it takes {MOST_WITH_THRESHOLD:,} passages "
            f"at most, and an entity has {size:,}. Leave it unset for continuous LexRank."
        )
    blocks = (rows[start : start + BLOCK_ROWS] @ rows.T for start in range(0, size, BLOCK_ROWS))
    links: Any = vstack([csr_array(block > threshold) for block in blocks])
    return csr_array(links, dtype=np.float64)
