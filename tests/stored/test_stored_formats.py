"""Files that users already have still open whole. `record.py` tells how they were made."""

import json
import re
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import cosum
from cosum_plugins.shared.classifier.features import FEATURES
from cosum_plugins.shared.classifier.model import load_model
from cosum_plugins.shared.text.opinions import opinions_of
from tests.support import analyze, candidates_of, run_cosum

RELEASE = Path(__file__).with_name("0.1.0")
MUG, EARBUDS = "Trailhead Travel Mug", "Pulse Wireless Earbuds"


@pytest.fixture(autouse=True)
def _in_the_release_folder(monkeypatch):
    monkeypatch.chdir(RELEASE)


def written(name):
    return json.loads((RELEASE / "written" / f"{name}.json").read_text("utf-8"))


def today(*arguments):
    run = run_cosum(*arguments, "--format", "json")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


def leaves(value, path=""):
    """Each plain value of some JSON, with the keys that lead to it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, f"{path}[]")
    else:
        yield path, value


def shape(document):
    return {(path, type(value)) for path, value in leaves(document) if value is not None}


def quotes(summary):
    return [
        (entity["entity"], section["aspect"], {point["text"] for point in section["points"]})
        for entity in summary["entities"]
        for section in entity["sections"]
    ]


@pytest.mark.parametrize(
    ("name", "references"), [("sides", "references.jsonl"), ("overall", "general.jsonl")]
)
def test_summaries_and_references_score_as_they_did(name, references):
    then, now = written(f"{name}-scores"), today("evaluate", f"written/{name}.json", references)
    del then["signature"], now["signature"]
    assert [leaf for _, leaf in leaves(now)] == pytest.approx([leaf for _, leaf in leaves(then)])
    assert shape(now) == shape(then)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sides", ["reviews.csv"]),
        ("comparison", ["compare", "reviews.csv", MUG, EARBUDS]),
        ("segments", ["segment", "towns.jsonl"]),
    ],
)
def test_json_keeps_every_key_with_its_type(name, arguments):
    then, now = written(name), today(*arguments)
    assert now["schema"] == then["schema"]
    assert shape(then) <= shape(now)


def test_reference_boundaries_score_as_they_did():
    no_cuts = today("segment", "towns.jsonl")["evaluation"]["no cuts"]
    assert no_cuts == pytest.approx(written("segments")["evaluation"]["no cuts"])


def test_a_config_and_its_seeds_choose_what_they_chose():
    then, now = written("configured"), today("reviews.csv", "--config", "config.toml")

    def settings(summary):
        """The signature's parts, up to the hash of the locale's files."""
        return set(re.split(r"[|(,)]", re.match(r".*locale:\w+", summary["signature"])[0]))

    assert settings(then) <= settings(now)
    assert quotes(now) == quotes(then)


def test_a_folder_of_resources_still_adds_its_language():
    assert quotes(today("albergo.txt", "--resources", "languages")) == quotes(written("albergo"))


@pytest.mark.parametrize("kind", ["opinion", "maxent"])
def test_a_polarity_model_predicts_what_it_did(kind):
    logits, path = written("predictions")[kind], Path(f"written/{kind}.npz")
    passages, _ = analyze(list(logits), "regex", kind, options={f"{kind}.model": path})
    then = np.array([logits[text] for text in passages.texts])
    now = load_model(kind, passages.locale, path).logits(FEATURES[kind](opinions_of(passages)))
    assert now == pytest.approx(then, abs=1e-4)

    lean = then[:, 2] - then[:, 0]
    is_clear = np.abs(lean) > 1
    assert is_clear.sum() >= 4
    assert np.sign(passages.polarity[is_clear]).tolist() == np.sign(lean[is_clear]).tolist()


@pytest.mark.parametrize("regressor", ["linear", "elm"])
def test_a_regression_model_predicts_what_it_did(regressor):
    then = written("predictions")[regressor]
    options = {"regression.model": "written/regression.json", "regression.regressor": regressor}
    candidates = candidates_of(list(then), preset="regression", options=options)
    now = dict(zip(candidates.texts, candidates.importance.scores([]), strict=True))
    assert now == pytest.approx(then, abs=1e-4)


def test_every_key_of_a_themes_file_takes_effect():
    result = cosum.summarize("reviews.csv", themes=RELEASE.with_name("themes-1.toml"))
    points, passages = result.to_frame(), result.to_frame(evidence=True)
    themes = points.drop_nulls("theme")
    assert themes.select("entity", "theme", "polarity").rows() == [
        (MUG, "Lid leaks", "negative"),
        ("Harbour View Hotel", "Mentions parking", "any"),
    ]
    parking = pl.read_csv("reviews.csv")["text"].str.contains("(?i)parking").sum()
    assert themes["support"][1] == parking

    leaks = passages.filter(theme="Lid leaks")["passage"]
    assert leaks.str.contains("leak").sum() >= 3
    assert not leaks.str.contains("clean").any()
    assert not passages["passage"].str.contains("reception staff were so friendly").any()
