"""Dates in the spellings of real exports, and the rows that filters leave."""

import json
from datetime import date, datetime

import openpyxl
import polars as pl
import pytest

import cosum
from cosum import ConfigError, InputError
from tests.reading import load, rows, saved, texts
from tests.support import run_cosum

A, B, C = "The lid leaks.", "The handle is sturdy.", "The paint peels."
TABLE = {
    "text": [A, B, C],
    "score": ["1", "5", "2"],
    "appVersion": ["4.5", "4.50", "4.10"],
    "Thumbs up": ["10", "9", ""],
    "verified": ["True", "False", "True"],
    "at": ["3/19/2024 11:37", "4/2/2024 08:00", "12/1/2024 23:59"],
}


def days(source, **options):
    return [day for (day,) in rows(source, "group", by="day", **options)]


@pytest.mark.parametrize(
    "spelling",
    [
        *("2021-03-25", "2021-03-25 08:28:48", "2021-03-25T00:00:14Z", "2021/3/25", "20210325"),
        *("2021-03-25T23:00:14.123-07:00", "2021-03-25 23:00:14 UTC", "2021年3月25日"),
        *("3/25/2021", "25/3/21", "3/25/2021 11:37:57", "25. 3. 2021", "25.03.2021 10:00"),
        *("25-Mar-21", "25 March 2021", "March 25, 2021", "Reviewed on Mar. 25th, 2021"),
        *("1616670000", "1616670000000", 1616670000.5, date(2021, 3, 25), datetime(2021, 3, 25, 9)),
    ],
)
def test_spellings(spelling):
    assert days([{"text": A, "date": spelling}]) == ["2021-03-25"]


def test_a_spreadsheets_own_dates(tmp_path):
    book = openpyxl.Workbook()
    for row in (["text", "date"], [A, datetime(2021, 3, 5, 10)], [B, date(2021, 3, 6)]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert days(tmp_path / "a.xlsx") == ["2021-03-05", "2021-03-06"]


def test_other_dates_tell_day_from_month():
    assert days({"text": [A, B], "date": ["8/3/2017", "19/3/2017"]})[0] == "2017-03-08"
    assert days({"text": [A, B], "date": ["8/3/2017", "3/19/2017"]})[0] == "2017-08-03"


@pytest.mark.parametrize("cells", [["8/3/2017", "9/3/2017"], ["19/3/2017", "3/19/2017"]])
def test_an_unclear_order_is_asked_for_only_when_it_matters(cells):
    table = {"text": [A, B], "date": cells}
    assert texts(table) == [A, B]
    with pytest.raises(InputError, match=r"tables\.date_order=dmy"):
        days(table)
    [entity] = cosum.summarize(table, by="month", options={"tables.date_order": "dmy"})
    assert list(entity.groups) == ["2017-03"]


@pytest.mark.parametrize(
    "header",
    [
        *("at", "Timestamp", "Review_Date", "Review Submit Date and Time", "publishedAtDate"),
        *("timestamp_created", "updated", "StartDate", "Datum", "written"),
    ],
)
def test_the_reviews_date_is_not_a_replys_or_an_id(header):
    others = {"repliedAt": "2022-01-01", "account_date": "2010-01-01", "ticket": 1500000000}
    assert days([{**others, header: "2021-03-25", "text": A}]) == ["2021-03-25"]


def test_rival_dates_are_not_guessed():
    table = [{"text": A, "opened": "2021-03-25", "closed": "2021-04-25"}]
    with pytest.raises(InputError, match="'opened', 'closed'"):
        days(table)
    assert days(table, date_column="Closed") == ["2021-04-25"]


@pytest.mark.parametrize(
    ("period", "name"),
    [("week", "2025-W01"), ("month", "2024-12"), ("quarter", "2024-Q4"), ("year", "2024")],
)
def test_the_names_of_periods(period, name):
    assert rows([{"text": A, "date": "2024-12-30"}], "group", by=period) == [(name,)]


def test_a_column_named_like_a_period_serves_where_there_are_no_dates():
    assert rows([{"text": A, "month": "May"}], "group", by="month") == [("May",)]


def test_both_ends_are_inclusive_and_every_row_is_accounted_for():
    dates = ["2024-01-01 23:59", "2024-01-02", "2024-01-03 23:59", "2024-01-04", "2 days ago", ""]
    reviews = load({"text": [A] * 6, "date": dates}, since=date(2024, 1, 2), until="2024-01-03")
    assert reviews.frame["id"].to_list() == ["2", "3"]
    assert reviews.counts == {"rows": 6, "empty": 0, "duplicates": 0, "filtered": 2, "undated": 2}
    assert "Left out 2 reviews with no date, such as '2 days ago'." in reviews.notes


@pytest.mark.parametrize(
    ("where", "left"),
    [
        ("score <= 2 AND appVersion = '4.5'", [A]),
        ("appversion IN ('4.50', '4.10')", [B, C]),
        ("appVersion > 4.2", [A, B]),
        ('"Thumbs up" > 9', [A]),
        ('"Thumbs up" IS NULL', [C]),
        ("score IN (1, 5)", [A, B]),
        ("score / 2 > 0.75", [B, C]),
        ("NOT verified", [B]),
        ("at >= '2024-04-02'", [B, C]),
        ("EXTRACT(month FROM at) = 12", [C]),
        ("text ILIKE '%LID%' OR text = 'select -- it''s'", [A]),
        ("1 = 1", [A, B, C]),
    ],
)
def test_where(where, left):
    assert texts(TABLE, where=where) == left


@pytest.mark.parametrize(
    "where",
    [
        "score IN (SELECT a FROM read_csv('{}'))",
        "score IN (FROM read_csv('{}'))",
        "score IN (/* ' */ SELECT a FROM read_csv('{}') /* ' */)",
        "text = E'\\'' OR score IN (SELECT a FROM read_csv('{}'))",
    ],
)
def test_where_reads_no_other_file(where, tmp_path):
    with pytest.raises(ConfigError, match="the input's own columns"):
        load(TABLE, where=where.format(saved(tmp_path / "other.csv", "a\n1\n")))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "score <"}, "not an SQL condition"),
        ({"where": "colour = 'red'"}, "no column 'colour' for --where"),
        ({"where": "text > 3"}, "does not fit"),
        ({"where": "score"}, "does not fit"),
        ({"where": "score > 9"}, "No review is left. Left out 3 reviews by --where score > 9"),
        ({"since": "last week"}, "such as 2024-12-31"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, "is after"),
        ({"by": "weekly"}, "also takes day, week"),
        ({"date_column": "when"}, "no column 'when' for --date-column"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(cosum.CosumError, match=message):
        load(TABLE, **options)


def test_a_period_needs_dates():
    with pytest.raises(InputError, match="--date-column"):
        load([A], by="week")


def test_the_command_filters_and_keeps_the_filters_columns_out(tmp_path):
    pl.DataFrame(TABLE | {"product": ["mug", "pan", "mug"]}).write_csv(tmp_path / "a.csv")
    flags = ["--where", "score < 3", "--since", "2024-04-01", "--format", "json"]
    run = run_cosum(tmp_path / "a.csv", *flags)
    document = json.loads(run.stdout)
    assert [(e["entity"], e["reviews"]) for e in document["entities"]] == [("mug", 1)]
    assert document["counts"]["filtered"] == 2
    assert "Left out 2 reviews by --where score < 3 and --since 2024-04-01." in run.stderr
    assert "4.10" not in json.dumps(document["entities"])
