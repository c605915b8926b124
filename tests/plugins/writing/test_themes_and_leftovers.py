"""Themes, requests and uncovered reviews in every format."""

import io

import openpyxl
import polars as pl
import pytest

import cosum
from tests.core.run.test_sections import REVIEWS, ByWord, Literal, summary

THEME = ByWord("lid", "The <lid>")
READABLE = ["text", "markdown", "html"]


def shown(name, *plugins):
    page = summary(*plugins).render(name).decode()
    return page.rpartition('<div class="topic">')[2]


@pytest.mark.parametrize("name", READABLE)
def test_requests_follow_the_complaints_under_their_own_heading(name):
    page = shown(name)
    parts = ["Complaints", "Bad lid.", "Requests", "Wish bad tea.", "1 review with complaints that"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("name", "escaped"), [("text", "<lid>"), ("markdown", r"\<lid\>"), ("html", "&lt;lid&gt;")]
)
def test_a_theme_is_named(name, escaped):
    assert f"The {escaped}" in shown(name, THEME)
    assert "Mentions" in shown(name, ByWord("zip", "Zips", 0))


def test_the_uncovered_can_be_read():
    result = summary(THEME)
    assert result.to_frame(uncovered=True).select("review", "passage").rows() == [("5", "Bad zip.")]
    assert "<mark>Bad zip.</mark>" in shown("html", THEME)
    book = openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))
    assert [row[-1] for row in book["Uncovered"].values] == ["passage", "Bad zip."]
    table = pl.read_csv(result.render("csv", evidence=True, uncovered=True))
    assert table.select("theme", "point", "passage").rows()[::4] == [
        ("The <lid>", "Bad lid.", "Bad lid."),
        (None, None, "Bad zip."),
    ]
    points = pl.read_csv(result.render("csv")).select("theme", "request", "uncovered")
    assert points.rows() == [("The <lid>", False, 1), (None, True, 1)]


def test_an_aspects_counts_open_to_as_many_reviews(with_aspects):
    passages = with_aspects.to_frame(evidence=True, uncovered=True)
    for entity in with_aspects:
        for section in (section for section in entity.sections if not section.verdicts):
            own = passages.filter(
                entity=entity.entity, aspect=section.aspect, polarity=section.polarity
            )
            assert own["review"].n_unique() == getattr(section, f"{section.polarity}_reviews")


def test_themes_and_requests_name_their_tags():
    tagged = cosum.tag(REVIEWS, plugins=[Literal(), THEME], locale="en")
    assert tagged.columns == ["text", "The <lid>", "request: Wish bad tea."]


@pytest.mark.parametrize("plugins", [[], [ByWord("zip", "Zips")]])
def test_the_search_for_changes_leaves_the_sections_as_they_are_without_it(plugins):
    table = {"text": REVIEWS, "date": ["2024-01-01", "2024-02-01"] * 3}
    plain, searched = (
        cosum.summarize(table, plugins=[Literal(), *plugins], locale="en", sentences=1, by=by)
        for by in (None, "month")
    )
    for asked in ({"evidence": True}, {"uncovered": True}):
        assert searched.to_frame(**asked).drop("group").equals(plain.to_frame(**asked))
    assert searched.to_frame()["uncovered"].equals(plain.to_frame()["uncovered"])


def test_the_verdicts_can_be_read():
    book = openpyxl.load_workbook(io.BytesIO(summary().render("xlsx")))
    assert [row[-1] for row in book["Verdicts"].values] == ["passage", "Bad."]
