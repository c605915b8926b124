import io
import json
from functools import partial

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_array

import cosum
from cosum.cli.main import run
from cosum_plugins.analysis.tags import table_and_tags
from cosum_plugins.writing import tagged
from cosum_plugins.writing.csv import Csv
from tests.plugins.writing.literal import Literal
from tests.reading import EXPORTS, saved
from tests.support import EXAMPLES, run_cosum

LID, GRIP = "The lid is awful.", "The grip is excellent."
TAGS = [f"praise: {GRIP}", f"complaint: {LID}"]
TABLE = {
    "id": [1, 2, 3, 1, 5],
    "text": [LID, None, f"{GRIP} {LID}", LID, GRIP],
    "note": ["=1+1", "007", "", "=1+1", "x"],
}
SETTINGS = {"plugins": [Literal], "locale": "en"}


def test_a_pandas_frame_keeps_its_index_and_types():
    frame = pd.DataFrame(TABLE, index=["e", "d", "d", "b", "a"]).astype({"note": "category"})
    tagged = cosum.tag(frame, **SETTINGS)
    pd.testing.assert_frame_equal(tagged.drop(columns=TAGS), frame)
    assert tagged[TAGS].to_numpy().tolist() == [[0, 1], [0, 0], [1, 1], [0, 0], [1, 0]]


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame])
def test_a_polars_frame_comes_back_with_its_filtered_rows(kind):
    tagged = cosum.tag(kind(TABLE), where="id > 1", **SETTINGS)
    assert type(tagged) is kind
    assert tagged.lazy().collect().drop(TAGS).equals(pl.DataFrame(TABLE))
    assert tagged.lazy().collect()[TAGS[1]].to_list() == [0, 0, 1, 0, 0]


def test_further_header_rows_do_not_shift_the_tags():
    frame = pd.read_csv(EXPORTS / "qualtrics-three-headers.csv")
    of_file = cosum.tag(EXPORTS / "qualtrics-three-headers.csv", preset="thesis")[
        :, frame.shape[1] :
    ]
    of_frame = cosum.tag(frame, preset="thesis").iloc[2:, frame.shape[1] :]
    assert of_file.width and of_frame.to_numpy().tolist() == of_file.to_numpy().tolist()


@pytest.mark.parametrize("settings", [{}, {"aspects": "auto"}, {"preset": "thesis"}])
def test_the_sums_are_the_summarys_counts(settings):
    file = EXAMPLES / "reviews.csv"
    tags = cosum.tag(file, **settings).drop(pl.read_csv(file).columns)
    supports = cosum.summarize(file, **settings).to_frame()["support"]
    assert [column.sum() for column in tags] == supports.to_list()


def test_tagging_again_or_finding_nothing_loses_no_column():
    once = cosum.tag(pl.DataFrame(TABLE), **SETTINGS)
    assert cosum.tag(once, **SETTINGS).columns[3:] == [*TAGS, *(f"{t} (new)" for t in TAGS)]
    assert cosum.tag(["It is."], **SETTINGS).rows() == [("It is.",)]


def test_several_files_follow_one_another(tmp_path):
    files = [
        saved(tmp_path / "a.csv", f"text,zip\n{GRIP},007\n"),
        saved(tmp_path / "b.jsonl", json.dumps({"text": LID, "shop": "x"})),
    ]
    assert cosum.tag(files, **SETTINGS).rows() == [
        (GRIP, "007", None, 1, 0),
        (LID, None, "x", 0, 1),
    ]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "parquet", "json"])
def test_the_command_writes_every_row(extension, tmp_path):
    pl.DataFrame(TABLE).rename({"note": "=note"}).write_csv(tmp_path / "in.csv")
    out = tmp_path / f"out.{extension}"
    run = run_cosum("tag", tmp_path / "in.csv", "--preset", "thesis", "--locale", "en", "-o", out)
    assert run.returncode == 0, run.stderr
    if extension == "xlsx":
        sheet = openpyxl.load_workbook(out)["Tagged"]
        assert "f" not in {cell.data_type for row in sheet for cell in row}
    table = getattr(pl, f"read_{extension.replace('xlsx', 'excel')}")(out)
    guard = "'" * (extension == "csv")
    assert table["id"].to_list() == TABLE["id"]
    assert table[f"{guard}=note"].to_list()[:2] == [f"{guard}=1+1", "007"]
    assert table[TAGS[1]].to_list() == [1, 0, 1, 0, 0]


@pytest.mark.parametrize("extension", ["csv", "xlsx", "json"])
def test_typed_columns_reach_every_format(extension, tmp_path):
    typed = {"seen": True, "day": pl.date(2024, 1, 2), "sizes": [41, 42], "raw": b"\xff"}
    pl.DataFrame({"text": [LID]}).with_columns(**typed).write_parquet(tmp_path / "in.parquet")
    out = tmp_path / f"out.{extension}"
    assert run_cosum("tag", tmp_path / "in.parquet", "-o", out).returncode == 0
    written = str(pl.read_excel(out).row(0)) if extension == "xlsx" else out.read_text()
    assert all(part in written for part in ("true", "2024-01-02", "[41,42]", "ff"))


@pytest.mark.parametrize(("name", "message"), [("in.csv", "an input"), ("a.html", "tag writes")])
def test_refused_outputs(name, message, tmp_path):
    file = saved(tmp_path / "in.csv", f"text\n{LID}\n")
    assert message in run_cosum("tag", file, "-o", tmp_path / name).stderr


def test_a_csv_in_parts_has_the_cells_of_the_frame(tmp_path, monkeypatch):
    monkeypatch.setattr(tagged, "MARKS_PER_WRITE", 1000)
    reviews = pl.read_csv(EXAMPLES / "reviews.csv").with_columns(note=pl.lit('a,\r\n"b"\r'))
    reviews.write_parquet(tmp_path / "in.parquet")
    table, tags = table_and_tags(*summarized(tmp_path / "in.parquet"))
    stream = io.BytesIO()
    tagged.write_table(table, tags, "csv", Csv(), stream)
    expected = cosum.tag(reviews).with_columns(note=pl.lit('a,\n"b"\n'))
    assert pl.read_csv(stream.getvalue()).rows() == expected.rows()


@pytest.mark.parametrize("names", [[], ['a "b"}', "\x85 0\n", "^é.*$"]])
@pytest.mark.parametrize("at_once", [1, 100])
def test_json_in_parts_has_the_cells_of_the_frame(names, at_once, monkeypatch):
    monkeypatch.setattr(tagged, "MARKS_PER_WRITE", at_once)
    table = pl.DataFrame(TABLE).with_columns(last=pl.struct(note=pl.lit("}\r\n\x85")))
    marks = np.eye(table.height, len(names), dtype=np.int8)
    stream = io.BytesIO()
    tagged.write_table(table, tagged.Tags(names, csr_array(marks)), "json", Csv(), stream)
    rows = zip(table.to_dicts(), marks.tolist(), strict=True)
    expected = [row | dict(zip(names, own, strict=True)) for row, own in rows]
    assert json.loads(stream.getvalue()) == expected
    assert "\x85" not in stream.getvalue().decode()


def summarized(path):
    pipeline = cosum.Pipeline()
    reviews = pipeline.load(path, cosum.ReadOptions(keep_table=True))
    return reviews, pipeline.summarize(reviews), pipeline.recipe


@pytest.mark.parametrize("kind", [pl.DataFrame, pd.DataFrame])
def test_too_many_points_share_columns_by_rank(kind, monkeypatch):
    monkeypatch.setattr("cosum_plugins.analysis.tags.SHEET_COLUMNS", 10)
    reviews = pl.read_csv(EXAMPLES / "reviews.csv")
    wide = cosum.tag(kind(reviews.to_dict(as_series=False)))
    cells = pl.DataFrame({name: list(wide[name]) for name in wide.columns}, strict=False)
    assert cells[:, : reviews.width].equals(reviews)
    assert cells.columns[reviews.width] == "praise 1" and "complaint 2" in cells.columns
    cells = cells.drop("id", "text", "stars").unpivot(index="product")
    found = (
        cells.filter(pl.col("value").fill_null("NaN") != "NaN").group_by("product", "value").len()
    )
    points = cosum.summarize(reviews).to_frame().select("entity", "text", "support")
    assert sorted(found.rows()) == sorted(points.rows())


@pytest.mark.parametrize("name", tagged.FORMATS)
def test_beside_columns_by_rank_a_theme_keeps_its_own(name, monkeypatch, tmp_path):
    monkeypatch.setattr("cosum_plugins.analysis.tags.SHEET_COLUMNS", 10)
    themes = saved(tmp_path / "t.toml", 'version = 1\n[[themes]]\nname = "Lid"\nwords = ["lid"]')
    out = tmp_path / f"tagged.{name}"
    assert run(["tag", str(EXAMPLES / "reviews.csv"), "--themes", str(themes), "-o", str(out)]) == 0
    read = {"csv": pl.read_csv, "xlsx": pl.read_excel, "parquet": pl.read_parquet}
    table = read.get(name, partial(pl.read_json, infer_schema_length=None))(out)
    assert table["Lid"].to_list() == table["text"].str.contains(r"(?i)\blids?\b").to_list()
    assert table["praise 1"].n_unique() == table["product"].n_unique() + 1
