import json
from dataclasses import replace

import polars as pl
import pytest

import cosum

RECORDS = [
    {"product": "mug", "id": "a", "stars": 1, "text": "Arrived Monday. The lid leaks."},
    {"product": "mug", "id": "b", "stars": 2, "text": "the lid leaks badly"},
    {"product": "pan", "id": "c", "stars": 5, "text": "The handle is very comfortable."},
    {"product": "box", "id": "d", "stars": 3, "text": ""},
]


@pytest.fixture(scope="module")
def result():
    return cosum.summarize(RECORDS)


def test_entities_keep_their_order_and_none_is_lost(result):
    assert [(e.entity, e.reviews, e.rating) for e in result] == [
        ("mug", 2, 1.5),
        ("pan", 1, 5.0),
        ("box", 0, None),
    ]


def test_typed_points_cite_their_spans(result):
    [point] = result["mug"].complaints
    assert point.support == 2
    assert point.evidence == [cosum.Span("a", 16, 30), cosum.Span("b", 0, 19)]


def test_an_empty_section_says_why(result):
    assert result["pan"].sections[1].note == "No complaints found."
    assert [s.note for s in result["box"].sections] == ["Nothing to quote."] * 2


def test_frames(result):
    assert result.to_frame()["support"].to_list() == [2, 1]
    assert result.to_frame(evidence=True)["passage"].to_list()[:2] == [
        "The lid leaks.",
        "the lid leaks badly",
    ]


def test_json_has_the_contracts_keys(result):
    document = json.loads(result.render("json"))
    assert document["schema"] == 1
    assert document["entities"][0]["sections"][1]["points"][0]["evidence"][0] == {
        "review": "a",
        "start": 16,
        "end": 30,
    }


def test_an_unknown_entity_suggests_the_nearest(result):
    with pytest.raises(KeyError, match="Did you mean 'mug'"):
        result["mugs"]


def test_an_id_goes_before_a_name_and_a_first_row_before_the_rest(result):
    rows = result.frame[[0, 0, 0]].with_columns(
        entity=pl.Series(["a", "b", "b"]),
        name=pl.Series(["b", "c", None]),
        reviews=pl.Series([1, 2, 3]),
    )
    several = replace(result, frame=rows)
    assert [several[key].reviews for key in "abc"] == [1, 2, 2]


def test_pros_and_cons_name_their_field_and_keep_their_side():
    records = [{"pros": "The awful old lid is gone", "cons": "The handle is flimsy"}]
    [entity] = cosum.summarize(records, locale="en")
    assert [point.field for point in entity.complaints] == ["cons"]
