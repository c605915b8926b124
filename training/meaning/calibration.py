"""Fit the regression of a passage's side, on products that the students did not learn from."""

import random
from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

import cosum
from cosum_plugins.default.meaning.model import Meaning
from cosum_plugins.default.opinion import Opinion
from cosum_plugins.default.sides import side_features
from cosum_plugins.shared.classifier.softmax import fit_softmax
from training.meaning.products import Product

# The share of reviews of up to three stars that a copy of a product keeps, and of the others.
MIXES = ((1, 1), (0.3, 1), (0.1, 1), (1, 0.3))
PENALTY = 1.0


def side_examples(
    products: Sequence[Product], locale: cosum.Locale, meaning: Meaning
) -> tuple[cosum.Floats, cosum.Floats]:
    """Each passage's features, and its share of each class."""
    chance, records, reviews = random.Random(0), [], []
    for product in products:
        for mix in MIXES:
            for rated in (True, False):
                for review in product.reviews:
                    if chance.random() < mix[review.stars > 3]:
                        entity, text = f"{product.name} {mix} {rated}", review.text(locale.code)
                        records.append((entity, text, review.stars if rated else None))
                        reviews.append(review)
    pipeline = cosum.Pipeline(locale=locale.code)
    frame = pl.DataFrame(
        records, ["entity", "text", "stars"], orient="row", infer_schema_length=None
    )
    frame = frame.with_row_index("id")
    (ordered,) = pipeline.by_language(pipeline.load(frame)).values()
    passages = pipeline.passages(ordered, locale)
    targets = np.zeros((len(passages), 3))
    for row, (number, start, end) in enumerate(passages.frame["id", "start", "end"].iter_rows()):
        signs = {key[0] for key in reviews[int(number)].keys_at(start, end, locale.code)} or {"0"}
        targets[row, ["-0+".index(sign) for sign in signs]] = 1 / len(signs)
    chances = Opinion().by_words(passages), meaning.read(passages.tokens).sides
    return side_features(passages, *chances), targets


def fit_sides(examples: Sequence[tuple[cosum.Floats, cosum.Floats]]) -> cosum.Floats:
    features, targets = map(np.vstack, zip(*examples, strict=True))
    return fit_softmax(csr_array(features), targets, PENALTY, 300).round(3)
