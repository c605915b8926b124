"""The kinds of source, and the account of their rows."""

import gzip
import io
from collections import namedtuple

import pandas as pd
import polars as pl
import pytest

import cosum
from cosum import InputError, ReadOptions
from cosum.cli.main import run
from cosum_plugins.reading.tables import Tables
from tests.reading import load, saved, texts

RECORDS = [
    {"id": 7, "product": "Mug", "stars": 5, "text": "  Keeps tea hot. "},
    {"id": 8, "product": "Cup", "stars": None, "text": None},
    {"id": None, "product": "Mug", "stars": 1, "text": "It leaks 😡"},
]
Review = namedtuple("Review", RECORDS[0])


@pytest.mark.parametrize(
    "make",
    [
        list,
        iter,
        pl.DataFrame,
        pl.LazyFrame,
        pd.DataFrame,
        lambda records: pd.DataFrame(records).set_index("product"),
        lambda records: pd.DataFrame(records).convert_dtypes(),
        lambda records: pl.DataFrame(records).cast({"product": pl.Categorical}),
        lambda records: pl.DataFrame(records).to_dict(as_series=False),
        lambda records: [Review(**record) for record in records],
    ],
)
def test_tables_in_memory(make):
    reviews = load(make(RECORDS))
    assert reviews.frame.rows() == [
        ("Mug", 0, "7", None, "  Keeps tea hot. ", 5, 0),
        ("Mug", 2, "3", None, "It leaks 😡", 1, 0),
    ]
    assert reviews.entities == ["Mug", "Cup"]
    assert reviews.counts == {"rows": 3, "empty": 1, "duplicates": 0}


@pytest.mark.parametrize("make", [list, tuple, iter, pl.Series, pd.Series])
def test_strings_are_numbered_and_equal_ones_are_different_reviewers(make):
    reviews = load(make(["Great.", " ", None, "Great.", "123"]))
    assert reviews.frame.select("id", "text").rows() == [
        ("1", "Great."),
        ("4", "Great."),
        ("5", "123"),
    ]
    assert (reviews.entities, reviews.notes) == (["reviews"], ["Skipped 2 rows with no text."])


def test_half_an_emoji_keeps_its_place():
    assert texts(["a\ud83db"]) == ["a\ufffdb"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ([], "no reviews"),
        (["", " "], "no reviews"),
        (5, "type int"),
        (["Fine.", 5], "Item 2 is of type int"),
        (["a.csv", "b.csv"], "pathlib.Path"),
        ("Great mug, " * 100, "too long"),
    ],
)
def test_what_is_not_reviews(source, message):
    with pytest.raises(InputError, match=message):
        load(source)


def test_a_review_exported_twice_counts_once():
    rows = [("A", 1, "Good."), ("A", 1, "Good."), ("B", 1, "Good."), ("A", 2, "Good.")]
    reviews = load(pl.DataFrame(rows, ["product", "id", "text"], orient="row"))
    assert reviews.frame.select("entity", "id").rows() == [("A", "1"), ("B", "1"), ("A", "2")]
    assert reviews.counts == {"rows": 4, "empty": 0, "duplicates": 1}
    assert "1 duplicate" in reviews.notes[-1]


def test_different_reviews_with_one_id_are_kept_apart():
    reviews = load({"id": ["x", "x", "x#2"], "text": ["One.", "Two.", "Three."]})
    assert reviews.frame["id"].to_list() == ["x", "x#2", "x#2#2"]
    assert "share ids" in reviews.notes[-1]


def test_an_id_that_names_the_product_loses_no_review():
    reviews = load([{"id": "B01", "text": f"Good {number % 15}."} for number in range(20)])
    assert reviews.frame["id"].to_list() == [str(number) for number in range(1, 21)]


def test_entities_are_trimmed_and_a_blank_one_is_reported():
    names = ["Café", " Cafe\u0301 ", ""]
    reviews = load({"product": names, "text": ["Good."] * 3})
    assert reviews.entities == ["Café", "(unnamed)"]
    assert "empty for 1 review" in reviews.notes[-1]


def test_files_without_a_product_column_are_an_entity_each(tmp_path):
    files = [
        saved(tmp_path / "mug.txt.gz", gzip.compress(b"Hot.\nLeaks.\n")),
        saved(tmp_path / "cup.csv", "stars,text\n4,Small.\n"),
        saved(tmp_path / "pan.txt", ""),
        io.BytesIO(b"Piped.\n"),
    ]
    reviews = load([*files, files[0]])
    assert reviews.entities == ["mug", "cup", "pan", "reviews"]
    assert reviews.frame["review"].to_list() == [0, 1, 2, 3]
    assert reviews.frame["id"].to_list() == ["1", "2", "1", "1"]


def test_files_of_one_name_stay_apart(tmp_path):
    files = [saved(tmp_path / folder / "reviews.txt", "Good.") for folder in "ab"]
    assert load(files).entities == [str(file) for file in files]


def test_row_numbers_of_several_files_name_the_file(tmp_path):
    files = [saved(tmp_path / name, "product,text\nMug,Good.\n") for name in ("a.csv", "b.csv")]
    assert load(files).frame["id"].to_list() == [f"{file}:1" for file in files]


def test_a_folder(tmp_path):
    saved(tmp_path / "cup.txt", "Small.\nCheap.\n")
    saved(tmp_path / "mug" / "ann.txt", "Hot.\n\nBut it leaks.")
    saved(tmp_path / "mug" / "bob.txt", "Sturdy.")
    saved(tmp_path / "pan" / "all.txt", "Heavy.\nSticks.\n")
    saved(tmp_path / ".DS_Store", b"\0\0\0\1")
    saved(tmp_path / "mug" / "photo.jpg", b"\xff\xd8\xff")
    reviews = load(str(tmp_path))
    assert reviews.frame.select("entity", "id", "text").rows() == [
        ("cup", "1", "Small."),
        ("cup", "2", "Cheap."),
        ("mug", "ann.txt", "Hot.\n\nBut it leaks."),
        ("mug", "bob.txt", "Sturdy."),
        ("pan", "1", "Heavy."),
        ("pan", "2", "Sticks."),
    ]
    assert "Skipped 1 file of other kinds: 'photo.jpg'." in reviews.notes
    assert Tables(text_unit="line").cosum_load(tmp_path, ReadOptions()).frame.height == 7
    assert Tables(text_unit="file").cosum_load(tmp_path, ReadOptions()).frame.height == 4


def test_an_open_text_file_and_a_name_with_wildcards(tmp_path):
    path = saved(tmp_path / "[a]*.csv", "text,stars\nGood.,5\n")
    with path.open() as stream:
        assert texts(stream) == texts(path) == ["Good."]


@pytest.mark.parametrize(
    ("header", "cells", "duplicates"),
    [
        ("url", ["https://example.com/r/1", "https://example.com/r/2"], 1),
        ("at", ["2025-03-01 10:25:34", "2025-03-01 11:02:00"], 1),
        ("at", [1700000001, 1700000950], 1),
        ("user_id", ["u1", "u2"], 1),
        ("url", ["https://example.com/mug"] * 2, 0),
        ("date", ["2025-03-01", "2025-03-02"], 0),
        ("date", ["2025-03-01 00:00:00", "2025-03-02 00:00:00"], 0),
        ("scraped", ["2025-03-01 10:25:34"] * 2, 0),
        ("author", ["Anonymous"] * 2, 0),
    ],
)
def test_identical_rows_are_one_review_if_a_cell_is_each_reviews_own(header, cells, duplicates):
    reviews = load({"text": ["Good.", "Bad.", "Good."], header: [*cells, cells[0]]})
    assert reviews.counts["duplicates"] == duplicates


def test_overlapping_exports_count_each_review_once(tmp_path):
    lines = [f"Mug,Good.,2025-03-0{day} 10:25:34\n" for day in (1, 2, 3)]
    saved(tmp_path / "a.csv", "".join(["product,text,at\n", *lines[:2]]))
    saved(tmp_path / "b.csv", "".join(["product,text,at\n", *lines[1:]]))
    assert load(tmp_path).frame["review"].to_list() == [0, 1, 3]


def test_many_copies_of_long_texts_are_reported():
    long = "I bought this for my commute and it has been dropped many times. " * 2
    assert (
        load([long] * 4 + ["Good."] * 9).notes[0].startswith("3 of 4 long texts are exact copies")
    )
    assert not load([long] + ["Good."] * 9).notes


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("summary.csv", {}),
        ("summary.csv", {"evidence": True, "bom": True}),
        ("summary.json", {}),
        ("summary.xlsx", {}),
        ("summary.text", {}),
    ],
)
def test_an_earlier_summary_in_the_folder_is_not_read(name, options, tmp_path):
    source = saved(tmp_path / "mug.csv", "stars,text\n5,The handle is lovely.\n1,The lid is bad.\n")
    output = cosum.summarize(source).render(name.partition(".")[2], **options)
    summary = saved(tmp_path / name.replace(".text", ".txt"), output)
    for given in (tmp_path, [source, summary]):
        reviews = load(given)
        assert reviews.counts["rows"] == 2
        assert "a summary that cosum wrote" in reviews.notes[-1]


@pytest.mark.parametrize("name", ["summary.csv", "summary.html", "summary.md"])
def test_a_folders_summary_can_be_written_again(name, tmp_path):
    source = saved(tmp_path / "mug.csv", content := "stars,text\n5,The handle is lovely.\n")
    command = [str(tmp_path), "-o", str(tmp_path / name)]
    assert run(command) == 0
    saved(tmp_path / "cup.txt", "The rim is awful.\n")
    assert run(command) == 0
    assert "The rim is awful." in (tmp_path / name).read_text()
    assert (run([str(tmp_path), "-o", str(source)]), source.read_text()) == (1, content)
