"""The default's agreement on made-up products that no model has learned from."""

import pytest

from tests.benchmarks.agreement import figures, from_made_up
from training.meaning.products import HELD_OUT, POINTS, read_product


@pytest.mark.parametrize(("pattern", "least"), [("en/*.txt", 0.53), ("*/*.txt", 0.47)])
def test_agreement(pattern, least):
    assert figures(*from_made_up(sorted(HELD_OUT.glob(pattern))))["agreement"] >= least


def test_no_held_out_review_is_trained_on():
    def reviews(folder):
        products = map(read_product, folder.glob("*/*.txt"))
        return {r.text(p.locale) for p in products for r in p.reviews if len(r.pieces) > 2}

    held_out = reviews(HELD_OUT)
    assert len(held_out) > 300
    assert not held_out & reviews(POINTS)
