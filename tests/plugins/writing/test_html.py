import html
import re

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.writing.report.excerpts import MOST_REVIEWS, evidence_cap
from tests.plugins.writing.literal import Literal


def page_of(records, **options):
    return (
        cosum.summarize(records, locale="en", plugins=[Literal]).render("html", **options).decode()
    )


@given(st.lists(st.integers(1, 80), max_size=20), st.integers(0, 500))
def test_the_cap_is_the_largest_that_fits(supports, room):
    fitting = [c for c in range(3, MOST_REVIEWS + 1) if sum(min(s, c) for s in supports) <= room]
    assert evidence_cap(pl.Series(supports, dtype=pl.UInt32), room) == max(fitting, default=3)


def test_offsets_count_code_points(tricky):
    marked = "😀😀 in May. <mark>The button is excellent.</mark> It came"
    assert marked in tricky.render("html").decode()


def test_a_passage_is_marked_in_its_own_field():
    page = page_of([{"title": "Arrived on Monday", "text": "The lid is terrible."}])
    assert "<small>title</small> Arrived on Monday</p>" in page
    assert "<small>text</small> <mark>The lid is terrible.</mark>" in page


def test_capped_evidence_is_declared():
    page = page_of([f"The lid is terrible. Order {n}." for n in range(7)], evidence=2)
    assert page.count("<mark>The lid is terrible.") == 2
    assert "Showing 2 of 7 reviews." in page


def test_a_long_review_is_cut_around_the_passage():
    filler = "It came on a Monday. " * 200
    page = page_of([f"{filler}The lid is terrible. {filler}"], context=50)
    [shown] = re.findall(r"<p dir=\"auto\">(.*<mark>The lid is terrible.*?)</p>", page)
    assert shown.count("[…]") == 2
    assert len(shown) < 160


def test_a_notebook_gets_a_bounded_frame_without_scripts():
    records = [{"product": f"mug {n}", "text": "The lid is terrible."} for n in range(30)]
    frame = cosum.summarize(records)._repr_html_()
    [page] = re.fullmatch(r'<iframe sandbox=""[^<>]* srcdoc="([^"<>]*)".*\n', frame).groups()
    page = html.unescape(page)
    assert page.count("<article") == 10
    assert "first 10 of 30" in page
    assert "<script" not in page
    assert "href=" not in page
