"""The default similarity of passages to themes, for many products at once.

A product's passages and the themes' examples are centred together, so the examples have other
vectors for each product. Those are never made: (x - c)·y is x·y - c·y.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Ints, Sparse
from cosum_plugins.default.concepts import CENTRE, WORDS_SHARE
from cosum_plugins.default.groups import FEW_REVIEWS

CELLS_AT_ONCE = 1_000_000


class Vectors(NamedTuple):
    """`meanings` is None in a language with no model of them."""

    meanings: Ints | None
    words: Sparse


def cosines(passages: Vectors, product: Ints, examples: Vectors, sizes: Ints) -> Iterator[Floats]:
    """Runs of passages by themes: the cosine with the sum of each theme's examples.

    `product` counts up from 0 along the passages. The themes have `sizes` examples each, in order.
    """
    firsts = sizes.cumsum() - sizes
    entries = np.ones(sizes.sum(), np.float32), np.arange(sizes.sum()), [*firsts, sizes.sum()]
    words = csr_array(entries) @ examples.words
    word_squares = np.bincount(words.tocoo().row, words.data**2, len(sizes))
    words, meanings = words.T.tocsr(), examples.meanings
    step = max(CELLS_AT_ONCE // max(sizes.sum(), 128), 1)
    if passages.meanings is not None and meanings is not None:
        centres = _centres(passages.meanings, product, meanings, step)
    for start in range(0, len(product), step):
        rows = slice(start, start + step)
        table, squares = (passages.words[rows] @ words).toarray(), word_squares
        if passages.meanings is not None and meanings is not None:
            first, last = product[rows][[0, -1]]
            own, near = product[rows] - first, centres[first : last + 1]
            dots, lengths = _to_sums(passages.meanings[rows], own, near, meanings, firsts)
            table = WORDS_SHARE * table + (1 - WORDS_SHARE) * dots
            squares = WORDS_SHARE * squares + (1 - WORDS_SHARE) * lengths[own]
        yield table / np.sqrt(squares.clip(1e-9))


def _centres(passages: Ints, product: Ints, examples: Ints, step: int) -> Floats:
    sums = np.tile(examples.sum(axis=0, dtype=np.float32), (product[-1] + 1, 1))
    for start in range(0, len(product), step):
        own, firsts = np.unique(product[start : start + step], return_index=True)
        sums[own] += np.add.reduceat(passages[start : start + step], firsts, dtype=np.float32)
    counts = np.bincount(product) + len(examples) + FEW_REVIEWS
    return np.asarray(CENTRE * sums / counts[:, None], dtype=np.float32)


def _to_sums(
    passages: Ints, product: Ints, centres: Floats, examples: Ints, firsts: Ints
) -> tuple[Floats, Floats]:
    """The passages' dot products with the themes' sums; and, by product, their squared lengths."""
    texts = examples.astype(np.float32)
    along, squares = centres @ texts.T, np.square(centres).sum(axis=1, keepdims=True)
    scales = (np.square(texts).sum(axis=1) - 2 * along + squares) ** -0.5
    themes = zip(np.hsplit(scales, firsts[1:]), np.split(texts, firsts[1:]), strict=True)
    sums = (own @ some - own.sum(axis=1, keepdims=True) * centres for own, some in themes)
    lengths = np.column_stack([np.square(one).sum(axis=1) for one in sums])
    centre = centres[product]
    centred = passages - centre
    dots = centred @ texts.T - np.einsum("ij,ij->i", centred, centre)[:, None]
    dots *= scales[product]
    norms = np.sqrt(np.einsum("ij,ij->i", centred, centred))
    return np.add.reduceat(dots, firsts, axis=1) / norms[:, None], lengths
