"""Each step of each command reports shares that rise to the whole."""

import gzip
import json
import sys
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path

import polars as pl
import pytest

from cosum.cli.main import run
from cosum_plugins.commands import progress
from cosum_plugins.reading import content
from cosum_plugins.reading.readers import csv as csv_reader
from cosum_plugins.shared import meter
from cosum_plugins.writing import csv, sheet_rows, tagged
from cosum_plugins.writing import json as json_writer
from cosum_plugins.writing.xlsx import write_workbook

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
REVIEWS, REFERENCES, BIKES = (
    str(EXAMPLES / name) for name in ("reviews.csv", "references.jsonl", "bikes.csv")
)


@pytest.fixture
def heard(monkeypatch, tmp_path):
    """Runs a command, with blocks so small that the samples have many. Gives each step's shares."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(content, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(csv_reader, "_ROWS_OF_A_BLOCK", 40)
    monkeypatch.setattr(sheet_rows, "ROWS_AT_ONCE", 10)
    for module, rows in [(csv, 5), (json_writer, 1), (tagged, 5)]:
        monkeypatch.setattr(module, "ROWS_PER_WRITE", rows)
    steps, take = defaultdict(list), meter._Work.take

    def within_the_whole(work, share=1.0):
        assert share == 1 or work.taken + share < 1 + 1e-9
        return take(work, share)

    monkeypatch.setattr(meter._Work, "take", within_the_whole)
    monkeypatch.setattr(progress, "_bar", lambda label: nullcontext(steps[label].append))

    def command(*arguments):
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        assert run(arguments) == 0
        return steps

    return command


def assert_gradual(shares):
    shares = [round(share, 9) for share in shares]
    assert shares == sorted(shares) and shares[-1] == 1
    assert len({share for share in shares if 0 < share < 1}) >= 2


@pytest.mark.parametrize(
    ("step", "arguments"),
    [
        ("Reading", [BIKES]),
        ("Reading", [REVIEWS, str(EXAMPLES / "reviews.txt")]),
        ("Summarizing", [REVIEWS, "--preset", "thesis"]),
        ("Saving themes", [REVIEWS, "--save-themes", "themes.toml"]),
        *(
            ("Writing", [REVIEWS, "-o", f"out.{kind}"])
            for kind in ("txt", "md", "json", "csv", "xlsx", "html")
        ),
        *(("Writing", ["tag", REVIEWS, "-o", f"out.{kind}"]) for kind in ("csv", "json", "xlsx")),
        ("Comparing", ["compare", BIKES, "4.8", "4.9", "--entity-column", "version"]),
        ("Summarizing", ["evaluate", REVIEWS, REFERENCES, "--grid", "preset=default,thesis"]),
        ("Segmenting", ["segment", REVIEWS]),
        ("Segmenting", ["segment", REVIEWS, "--literal"]),
        ("Training", ["train", "polarity", BIKES, "-o", "model.npz"]),
    ],
)
def test_a_step_is_gradual(heard, step, arguments):
    assert_gradual(heard(*arguments)[step])


def test_scoring_is_gradual(heard):
    assert_gradual(heard("evaluate", REFERENCES, REFERENCES)["Scoring"])


def test_training_the_regression_is_gradual(heard):
    rows = pl.read_ndjson(REFERENCES).select("entity", "text")
    rows.write_ndjson("general.jsonl")
    steps = heard("train", "regression", "general.jsonl", "general.jsonl", "-o", "model.json")
    assert_gradual(steps["Training"])


@pytest.mark.parametrize("kind", ["jsonl", "jsonl.gz", "xlsx", "xml"])
def test_a_file_is_read_gradually(heard, kind):
    texts = [f"The lid leaks since day {number}." for number in range(600)]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    with Path(f"in.{kind}").open("wb") as stream:
        if kind == "xlsx":
            write_workbook({"Reviews": pl.DataFrame({"text": texts})}, stream)
        elif kind == "xml":
            records = "".join(f"<review><text>{text}</text></review>" for text in texts)
            stream.write(f"<reviews>{records}</reviews>".encode())
        else:
            stream.write(gzip.compress(lines) if kind.endswith("gz") else lines)
    shares = heard(f"in.{kind}")["Reading"]
    assert_gradual(shares)
    assert len(set(shares)) > 10
