"""The report's pictures and its lead, and that each count opens to as many reviews."""

import pytest
from scipy.stats import binom

from cosum_plugins.writing.report.attention import TAIL, least_share
from tests.core.run.test_sections import summary
from tests.plugins.writing.pages import click, products, summary_of

LID, ZIP, TEA = "The lid is terrible.", "The zip is awful.", "The tea is excellent."
MONTHS = {
    "2024-01-05": {LID: 10, ZIP: 1, TEA: 29},
    "2024-02-05": {LID: 20, TEA: 20},
    "2024-03-05": {LID: 5, ZIP: 20, TEA: 15},
}
RECORDS = [
    {"product": "bag", "date": day, "text": text, "stars": {LID: 4, ZIP: 1, TEA: 5}[text]}
    for day, texts in MONTHS.items()
    for text, count in texts.items()
    for _ in range(count)
]


@pytest.fixture(scope="module")
def monthly():
    return summary_of(RECORDS, by="month")


@pytest.mark.parametrize(("count", "total"), [(1, 1), (3, 10), (30, 40)])
def test_the_least_share_makes_the_count_just_credible(count, total):
    assert binom.sf(count - 1, total, least_share(count, total)) == pytest.approx(TAIL)


def test_one_product_leads_with_complaints_changes_and_costs(visit, monthly):
    top, changed, costly = visit(monthly).locator(".lead section").all()
    assert top.locator("a").all_inner_texts() == [LID, ZIP]
    assert changed.locator("li").first.inner_text().split("\n")[:2] == ["Rising", ZIP]
    assert costly.locator("li").first.inner_text().split("\n")[:2] == ["0.64 ★", ZIP]


def test_a_rising_complaint_heads_the_overview(visit):
    steady = [{**record, "product": "box", "text": LID} for record in RECORDS]
    page = visit(summary_of(steady + RECORDS, by="month"))
    assert products(page) == ["bag", "box"]
    click(page, ".alarm")
    assert page.inner_text("details[open] q") == ZIP


def test_lines_draw_each_periods_share(visit, monthly):
    point = visit(monthly).locator(".negative .point").first
    assert point.locator("polyline:visible").count() == 1
    point.locator("summary").click()
    small, large = point.locator("polyline:visible").all()
    for line in (small, large):
        assert line.get_attribute("points").split() == ["0.0,50.0", "50.0,0.0", "100.0,75.0"]
    assert large.bounding_box()["height"] > 3 * small.bounding_box()["height"]


def test_a_cell_of_the_heat_map_opens_its_reviews(visit, monthly):
    page = visit(monthly, evidence=6)
    cells = page.locator(".heat tr", has_text=LID).locator("td")
    assert cells.all_inner_texts() == ["25.0%", "50.0%", "12.5%"]
    cells.nth(2).click()
    cites = page.locator("dialog cite").all_inner_texts()
    assert [cite.partition(" · Review")[0] for cite in cites] == ["4 ★ · 2024-03-05"] * 5
    page.keyboard.press("Escape")
    cells.nth(1).click()
    assert page.inner_text("dialog .note") == "bag · 2024-02 · Showing 6 of 20 reviews"


def test_a_group_of_a_column_opens_its_reviews(visit):
    page = visit(summary_of(RECORDS, by="stars"))
    page.click(".negative .point summary")
    click(page, "[open] .breakdown a")
    assert page.locator("dialog li").count() == 35


def test_a_sides_count_opens_the_cited_the_uncovered_and_the_verdicts(visit):
    page = visit(summary())
    click(page, ".negative .side a")
    assert sorted(page.locator("dialog cite bdi").all_inner_texts()) == list("123456")
    click(page, "dialog button")
    page.click("summary:has-text('without saying why')")
    assert page.locator("mark:visible").all_inner_texts() == ["Bad."]


def test_every_count_of_aspects_opens_to_as_many_reviews(visit, with_aspects):
    page = visit(with_aspects)
    links = page.locator(".balance a[href]").evaluate_all(
        "links => links.map(link => [link.hash, parseInt(link.title)])"
    )
    assert len(links) > 20
    for address, count in links:
        page.evaluate("address => go(parts(address.slice(1)))", address)
        assert page.locator("dialog[open] li").count() == count, address


def test_the_chart_draws_each_aspects_counts(visit, with_aspects):
    entity = with_aspects.entities[0]
    bars = visit(with_aspects, f"#product={entity.entity}").locator(".chart rect")
    drawn = bars.evaluate_all("bars => bars.map(bar => bar.getBoundingClientRect().width)")
    counts = [n for s in entity.sections[::2] for n in (s.positive_reviews, s.negative_reviews)]
    assert [w / max(drawn) for w in drawn] == pytest.approx(
        [n / max(counts) for n in counts], abs=0.01
    )
