"""A term's vector says which terms share its blocks."""

from typing import Literal

import numpy as np

from cosum import Floats, Sparse

Norm = Literal["l1", "l2"]


def term_vectors(counts: Sparse, variant: int, norm: Norm, diagonal: bool) -> Floats:
    """Terms by terms, in one of the paper's five variants."""
    present = counts.sign()
    vectors: Floats = (present.T @ (counts if variant in (3, 4) else present)).toarray()
    own_blocks = vectors.diagonal().copy()
    if not diagonal:
        np.fill_diagonal(vectors, 0)
    if variant in (1, 3):
        return vectors
    sizes = own_blocks if variant == 5 else np.linalg.norm(vectors, int(norm[1]), axis=1)
    return np.asarray(vectors / np.where(sizes > 0, sizes, 1)[:, None])
