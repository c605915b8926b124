import json

import numpy as np
import polars as pl
import pytest

import cosum
from tests.support import run_cosum

THINGS = [
    "lid",
    "handle",
    "strap",
    "dial",
    "cord",
    "base",
    "seal",
    "lens",
    "zip",
    "heel",
    "sole",
    "cuff",
    "hinge",
    "knob",
    "tray",
    "rack",
]
FRAMES = ["The {} is {}.", "Its {} was {} today.", "That {} seems {}."]


def jargon(good, bad):
    rows = [
        (frame.format(thing, word), label)
        for frame in FRAMES
        for thing in THINGS
        for word, label in (("zorpy", good), ("blarny", bad))
    ]
    return pl.DataFrame(rows, schema=["text", "verdict"], orient="row")


@pytest.mark.parametrize(
    ("column", "labels", "kind"),
    [
        ("label", ("positive", "negative"), "opinion"),
        ("stars", (5, 1), "opinion"),
        ("sentiment", (1, 0), "maxent"),
    ],
)
def test_a_trained_model_knows_the_new_words(tmp_path, column, labels, kind):
    jargon(*labels).rename({"verdict": column}).write_csv(tmp_path / "train.csv")
    model = tmp_path / "model.npz"
    run = run_cosum(
        "train", "polarity", tmp_path / "train.csv", "-o", model, "--for", kind, "--locale", "en"
    )
    assert "accuracy 100.0%" in run.stdout.splitlines()[0], run.stderr
    arguments = ["-p", kind, "--set", f"{kind}.model={model}", "--locale", "en", "--format", "json"]
    run = run_cosum(*arguments, input="The cable is zorpy.\nThe plug is blarny.\n")
    sections = json.loads(run.stdout)["entities"][0]["sections"]
    assert [s["points"][0]["text"] for s in sections] == [
        "The cable is zorpy.",
        "The plug is blarny.",
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text\nThe lid is good.\n", "needs labels or stars"),
        ("text,label\nThe lid is good.,yes\n", "one is 'yes'"),
        ("text,label\nThe lid is good.,positive\n", "no example is negative"),
    ],
)
def test_unusable_examples_are_explained_and_leave_no_file(tmp_path, content, message):
    (tmp_path / "train.csv").write_text(content)
    run = run_cosum("train", "polarity", tmp_path / "train.csv", "-o", tmp_path / "model.npz")
    assert (run.returncode, message in run.stderr) == (1, True), run.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["train.csv"]


def test_a_model_that_does_not_fit_is_refused(tmp_path):
    np.savez(tmp_path / "future.npz", version=2)
    (tmp_path / "junk.npz").write_text("junk")
    cases = {
        tmp_path / "future.npz": "version 2",
        tmp_path / "junk.npz": "not a model",
        cosum.find_locale("en").paths["maxent.npz"]: "for the plugin 'maxent'",
        cosum.find_locale("cs").paths["opinion.npz"]: "for the locale 'cs'",
    }
    for path, message in cases.items():
        with pytest.raises(cosum.ConfigError, match=message):
            cosum.summarize(["The lid leaks."], locale="en", options={"opinion.model": path})


def test_a_files_stars_teach_its_vocabulary():
    rated = jargon(5, 1).rename({"verdict": "stars"}).with_columns(product=pl.lit("rated"))
    unrated = [
        {"product": "new", "text": text} for text in ("The cable is zorpy.", "The plug is blarny.")
    ]
    reviews = pl.concat([rated] * 6 + [pl.DataFrame(unrated)], how="diagonal")
    learnt = cosum.summarize(reviews, locale="en")["new"]
    assert [p.text for p in learnt.praise + learnt.complaints] == [row["text"] for row in unrated]
    assert not cosum.summarize(reviews, locale="en", options={"opinion.stars": 0})["new"].complaints
