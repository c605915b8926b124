import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from cosum import find
from tests.made_up import made_up_reviews
from tests.support import analyze

NAMES = ["binary", "tf", "tfidf", "logentropy", "modified-tfidf"]
REVIEWS = [
    *made_up_reviews(1),
    {"entity": "pizzeria", "id": "a", "text": "Pizza pizza crust. Pizza oven. Pizza soup."},
]


def rated(name, reviews=REVIEWS):
    return analyze(reviews, "regex", "lex", f"weighting:{name}")


def tfidf(tf, row):
    return (1 + math.log10(tf)) * math.log10(len(row) / sum(count > 0 for count in row))


def logentropy(tf, row):
    shares = [count / sum(row) for count in row if count]
    return math.log(1 + tf) * (1 + sum(p * math.log(p) for p in shares) / math.log(len(row)))


def literal(formula, passages):
    """Terms by sentences, over all entities."""
    rows = passages.counts.toarray().T.tolist()
    return np.array([[formula(tf, row) if tf else 0 for tf in row] for row in rows])


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("binary", lambda tf, row: 1),
        ("tf", lambda tf, row: tf),
        ("tfidf", tfidf),
        ("logentropy", logentropy),
    ],
)
def test_formula(name, formula):
    passages, _ = rated(name)
    assert passages.counts.max() > 1
    assert_allclose(passages.weights.toarray().T, literal(formula, passages), atol=1e-9)


def test_modified_tfidf_drops_what_is_not_above_its_rows_mean_in_the_entity():
    passages, _ = rated("modified-tfidf")
    plain = literal(tfidf, passages)
    expected = [
        [
            value if value > row[passages.entity == entity].mean() else 0
            for value, entity in zip(row, passages.entity, strict=True)
        ]
        for row in plain
    ]
    assert np.count_nonzero(expected) < np.count_nonzero(plain)
    assert_allclose(passages.weights.toarray().T, expected)


@pytest.mark.parametrize("name", ["tfidf", "logentropy"])
def test_what_was_fitted_carries_over_to_a_batch_with_other_terms(name):
    fitted, hooks = rated(name, ["Pizza oven.", "Pizza crust.", "Soup."])
    plugin = pickle.loads(pickle.dumps(hooks.chosen["weighting"].plugin))
    batch, _ = rated(name, ["Anchovy pizza."])
    before = dict(zip(fitted.terms, fitted.weights.toarray().max(axis=0), strict=True))
    after = dict(zip(batch.terms, plugin.cosum_weight(batch).toarray()[0], strict=True))
    assert after.pop("pizza") == before["pizza"] < before["soup"]
    assert list(after.values()) == [before["soup"]], "an unseen term counts as seen once"


@pytest.mark.parametrize("name", NAMES)
def test_with_no_fit_it_learns_from_the_batch(name):
    passages, _ = rated(name)
    weights = find(name, "weighting").load()().cosum_weight(passages)
    assert_allclose(weights.toarray(), passages.weights.toarray())


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("text", ["Pizza.", "It is."])
def test_one_sentence(name, text):
    passages, _ = rated(name, [text])
    assert (passages.weights.data >= 0).all()
