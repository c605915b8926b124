"""The kinds of source, and the account of their rows."""

import gzip
import io
from collections import namedtuple

import pandas as pd
import polars as pl
import pytest

from cosum import InputError, ReadOptions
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
