import json

import polars as pl
import pytest

import cosum
from tests.support import run_cosum

SAID = {
    "old": {
        "The app crashes on start.": 1,
        "The maps are accurate.": 20,
        "The menu is confusing.": 19,
    },
    "new": {
        "The app crashes on start.": 18,
        "The maps are accurate.": 20,
        "The icons are beautiful.": 2,
    },
}
RECORDS = [
    {"version": version, "text": text}
    for version, texts in SAID.items()
    for text, n in texts.items()
    for _ in range(n)
]


def test_only_what_chance_does_not_explain_is_a_difference():
    comparison = cosum.compare(RECORDS, "old", "new", entity_column="version")
    found = {
        s.kind: [(p.text, p.a.support, p.b.support) for p in s.points] for s in comparison.sections
    }
    assert found == {
        "a": [("The menu is confusing.", 19, 0)],
        "b": [("The app crashes on start.", 1, 18)],
        "both": [("The maps are accurate.", 20, 20)],
        "a-unsure": [],
        "b-unsure": [("The icons are beautiful.", 0, 2)],
    }
    assert comparison.points("b")[0].entity == "new"


def test_the_command(tmp_path):
    pl.DataFrame(RECORDS).write_csv(tmp_path / "app.csv")
    arguments = ["compare", tmp_path / "app.csv", "old", "new", "--entity-column", "version"]
    assert (
        "A   2.5% ( 1)  B  45.0% (18)  complaint  The app crashes on start."
        in run_cosum(*arguments).stdout
    )
    document = json.loads(run_cosum(*arguments, "--format", "json").stdout)
    assert document["sections"][0]["points"][0]["a"]["share"] == 19 / 40


def test_an_unknown_entity_suggests_the_nearest():
    with pytest.raises(cosum.InputError, match="Did you mean 'new'"):
        cosum.compare(RECORDS, "old", "nwe", entity_column="version")


def test_entities_with_no_opinions_compare_as_empty():
    records = [{"product": name, "text": "It is."} for name in "ab"]
    assert cosum.compare(records, "a", "b").to_frame().is_empty()
