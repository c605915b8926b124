"""Even out a model's vectors, so that their few widest directions do not decide every cosine."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from cosum import Floats, Locale
from cosum_plugins.default.concepts import CENTRE
from cosum_plugins.default.meaning.model import Meaning
from training.meaning.products import Product
from training.meaning.student import quantized

# Each direction is scaled by its variance to minus this power. One half would whiten them fully.
POWER = 0.12


def evened(meaning: Meaning, products: Sequence[Product], locale: Locale) -> Meaning:
    """The same model, with its vectors in other coordinates. This costs a run nothing."""
    vectors = np.vstack([_centred(meaning, product, locale) for product in products])
    variances, directions = np.linalg.eigh(vectors.T @ vectors)
    width, size = meaning.rows.shape[1], len(variances)
    forth = np.eye(width)
    forth[:size, :size] = directions * (variances / variances.mean()) ** -POWER @ directions.T
    back, old = np.linalg.inv(forth), meaning.network
    network = replace(
        old,
        window=(back @ old.window).astype(np.float32),
        hidden=np.vstack([back @ old.hidden[:width], old.hidden[width:]], dtype=np.float32),
        output=(old.output @ forth).astype(np.float32),
        output_bias=(old.output_bias @ forth).astype(np.float32),
    )
    rows, scales = quantized(meaning.rows * meaning.scales[:, None] @ forth)
    return replace(meaning, rows=rows, scales=scales, network=network)


def _centred(meaning: Meaning, product: Product, locale: Locale) -> Floats:
    texts = pl.Series([piece.text for piece in product.pieces if piece.points])
    vectors = meaning.read(locale.tokenize(texts)).steps
    return np.asarray(vectors - CENTRE * vectors.mean(axis=0))
