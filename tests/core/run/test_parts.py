"""A very large product is cut and prepared in parts. Small parts stand in for large ones."""

import numpy as np
import polars as pl
import pytest

import cosum
from cosum.run import batches
from tests.support import EXAMPLES

SAMPLE = pl.read_csv(EXAMPLES / "reviews.csv")
REVIEWS = pl.concat([SAMPLE, SAMPLE.with_columns(product=pl.lit("Large"))])


@pytest.fixture
def in_parts(monkeypatch):
    monkeypatch.setattr(batches, "SAMPLE_BYTES", 4000)
    monkeypatch.setattr(batches, "BATCH_BYTES", 1500)
    ordered = batches.canonical_order(cosum.Pipeline().load(REVIEWS).frame)
    assert max(map(len, batches.split_batches(ordered))) > 2


@pytest.mark.parametrize(
    "settings", [{}, {"preset": "thesis"}, {"aspects": "auto"}, {"plugins": ["lead"]}], ids=str
)
def test_the_parts_give_what_the_whole_gives(in_parts, monkeypatch, settings):
    parts = cosum.summarize(REVIEWS, **settings)
    monkeypatch.setattr(batches, "BATCH_BYTES", 1_000_000)
    assert parts["Large"].praise
    assert parts["Large"] == cosum.summarize(REVIEWS, **settings)["Large"]


def test_processes_give_the_same_bytes(in_parts):
    one, two = (cosum.summarize(REVIEWS, jobs=jobs).render("json") for jobs in (1, 2))
    assert one == two


def test_a_part_may_have_no_passage(in_parts):
    texts = ["The lid leaks."] * 3 + ["<br>" * (500 + n) for n in range(9)]
    result = cosum.summarize(texts, locale="en")
    assert [point.text for point in result.entities[0].complaints] == ["The lid leaks."]


class Lengths:
    def __init__(self, missing=0):
        self.missing = missing

    @cosum.hookimpl
    def cosum_prepare(self, passages):
        return {"lengths": [passages.bytes[self.missing :]]}

    @cosum.hookimpl
    def cosum_mark(self, passages):
        (lengths,) = passages.prepared.get("lengths", [0])
        return {"request": lengths == passages.bytes}


def test_prepared_arrays_are_joined_in_order(in_parts):
    result = cosum.summarize(REVIEWS, plugins=[Lengths()])
    assert [point.request for point in result["Large"].praise[:2]] == [True, True]


def test_a_prepared_array_of_another_length_is_refused(in_parts):
    with pytest.raises(cosum.PluginError, match=r"'lengths'.*another length"):
        cosum.summarize(REVIEWS, plugins=[Lengths(missing=1)])


@pytest.mark.parametrize("batch", [1500, 1_000_000])
@pytest.mark.parametrize("sample", [4000, 1_000_000])
def test_progress_adds_up_to_the_texts(monkeypatch, batch, sample):
    monkeypatch.setattr(batches, "SAMPLE_BYTES", sample)
    monkeypatch.setattr(batches, "BATCH_BYTES", batch)
    steps = []
    cosum.Pipeline(preset="thesis").summarize(REVIEWS, progress=steps.append)
    assert steps[0] == 0
    assert np.sum(steps) == pytest.approx(REVIEWS.height)
