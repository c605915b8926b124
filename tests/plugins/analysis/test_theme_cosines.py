"""The nearness to themes of many products at once, against the default similarity of each."""

import numpy as np
import pytest
from scipy.sparse import csr_array, vstack

from cosum import unit_rows
from cosum_plugins.analysis.themes import cosines
from cosum_plugins.default.concepts import blend


def vectors(random, count, has_model):
    words = csr_array(
        unit_rows(csr_array(random.random((count, 9)) * (random.random((count, 9)) < 0.6)))
    )
    meanings = random.integers(-20, 60, (count, 16), dtype=np.int8)
    return cosines.Vectors(meanings if has_model else None, words)


@pytest.mark.parametrize("has_model", [True, False])
@pytest.mark.parametrize("cells", [500, 1_000_000])
def test_each_product_is_centred_with_the_examples(monkeypatch, has_model, cells):
    monkeypatch.setattr(cosines, "CELLS_AT_ONCE", cells)
    random = np.random.default_rng(0)
    product, sizes = np.repeat([0, 1, 2], [7, 1, 12]), np.array([3, 1, 2])
    passages, examples = vectors(random, 20, has_model), vectors(random, 6, has_model)
    found = np.vstack(list(cosines.cosines(passages, product, examples, sizes)))
    members = np.eye(3).repeat(sizes, axis=0)
    for number in range(3):
        rows = np.flatnonzero(product == number)
        words = csr_array(vstack([passages.words[rows], examples.words]))
        meanings = np.vstack([passages.meanings[rows], examples.meanings]) if has_model else None
        similarity = blend(meanings, words, np.zeros(words.shape[0], int), 0)
        dots = similarity.between(None, len(rows) + np.arange(6)) @ members
        lengths = np.sqrt((dots[len(rows) :] * members).sum(axis=0))
        assert found[rows] == pytest.approx(dots[: len(rows)] / lengths, abs=1e-5)
