import pickle

import numpy as np
import polars as pl
import pytest

import cosum

REVIEWS = ["The kettle boils quickly.", "The handle is comfortable.", "The lid is terrible."]


def plugin(hook, method):
    return type("Faulty", (), {hook: cosum.hookimpl(method)})()


def spans(start, end):
    return pl.DataFrame({"row": [0] * len(start), "start": start, "end": end})


@pytest.mark.parametrize(
    ("hook", "method", "message"),
    [
        ("cosum_segment", lambda self: spans([0], [999]), "outside its text"),
        ("cosum_segment", lambda self: spans([0, 2], [5, 8]), "overlap"),
        ("cosum_locales", lambda self: {}, "no locale for 'en'"),
        ("cosum_workers", lambda self: map, "context manager"),
        ("cosum_clean", lambda self: ["one"], "1 strings where"),
        ("cosum_correct", lambda self: [0, 1, 7], "outside -1 to 1"),
        ("cosum_terms", lambda self: ["one"], "1 strings where"),
        ("cosum_weight", lambda self, passages: passages.counts[:1], "shape"),
        ("cosum_weight", lambda self, passages: passages.counts * np.inf, "not finite"),
        ("cosum_polarity", lambda self: [0.5], "shape"),
        ("cosum_polarity", lambda self: [0, 1, np.nan], "not finite"),
        ("cosum_polarity", lambda self: [0, 1, 7], "outside -1 to 1"),
        ("cosum_polarity", lambda self: 1 / 0, "ZeroDivisionError"),
        ("cosum_importance", lambda self: np.ones(3), "no scores"),
        ("cosum_importance", lambda self: cosum.FixedScores(np.ones(2)), "shape"),
        ("cosum_similarity", lambda self: cosum.Similarity(np.ones((2, 2))), "2 vectors"),
        ("cosum_select", lambda self: [9], "no candidate"),
        ("cosum_select", lambda self: [0, 1, 2], "opposite side"),
        ("cosum_evidence", lambda self: np.full(3, 5), "not among the picks"),
        ("cosum_evidence", lambda self, sentences: None, "does not fit the hooks"),
    ],
)
def test_a_broken_contract_names_the_plugin(hook, method, message):
    with pytest.raises(cosum.PluginError, match=f"(?s)'faulty' from .*{message}"):
        cosum.summarize(REVIEWS, plugins=[plugin(hook, method)], locale="en")


def test_a_selection_may_not_exceed_the_budget():
    greedy = plugin(
        "cosum_select", lambda self, candidates, side: np.flatnonzero(candidates.on_side(side))
    )
    with pytest.raises(cosum.PluginError, match="exceed the budget"):
        cosum.summarize(REVIEWS, plugins=[greedy], locale="en", words=5)


def test_a_hook_without_the_marker_is_explained():
    unmarked = type("Plain", (), {"cosum_polarity": lambda self: None})()
    with pytest.raises(cosum.PluginError, match="hookimpl"):
        cosum.Pipeline([unmarked])


def test_a_pipeline_pickles_and_keeps_nothing_between_runs():
    pipeline = pickle.loads(pickle.dumps(cosum.Pipeline(locale="en")))
    before = pickle.dumps(pipeline)
    first = pipeline.summarize(["The tent is wonderfully roomy."])
    second = pipeline.summarize(["The stove is dreadful to light."])
    assert first.to_frame()["text"].to_list() == ["The tent is wonderfully roomy."]
    assert second.to_frame()["text"].to_list() == ["The stove is dreadful to light."]
    assert pickle.dumps(pipeline) == before
