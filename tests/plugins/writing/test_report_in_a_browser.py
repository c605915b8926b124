"""The report's safety, overview, links and printing, as a reader meets them."""

import re

import pytest

import cosum
from tests.plugins.writing.literal import Literal
from tests.plugins.writing.pages import click, products, summary_of, type_in
from tests.support import EXAMPLES


def said(product, good, bad, stars=3):
    texts = ["The tea is excellent."] * good + ["The tea is terrible."] * bad
    return [{"product": product, "text": text, "stars": stars} for text in texts]


SHOPS = [*said("fine", 38, 2, 5), *said("tiny", 0, 1, 1), *said("poor", 10, 30, 2)]
SHOPS += said("fair", 32, 8, 4)


@pytest.fixture(scope="module")
def many():
    return summary_of([record for n in range(1, 46) for record in said(f"Café {n}", 0, 1)])


def test_review_text_stays_text(visit, tricky, tricky_comparison):
    page, packed = visit(tricky), visit(tricky, pack=True)
    assert products(page) == products(packed) == tricky.frame["entity"].to_list()
    assert page.locator("script").count() == 1
    type_in(page, "alert")
    click(page, ".why a")
    for shown in (page, packed, visit(tricky_comparison), visit(tricky, embed=True).frames[1]):
        assert any("<script>" in text for text in shown.locator("mark").all_text_contents())
        assert shown.title() != "ran"


def test_the_overview_opens_on_what_needs_attention(visit):
    page = visit(summary_of(SHOPS))
    assert products(page) == ["poor", "fair", "tiny", "fine"]
    assert page.locator("#rows .opinion .negative").all_inner_texts()[:2] == ["75%", "20%"]
    assert page.inner_text("#rows .top.negative").split() == ["30", "The", "tea", "is", "terrible."]
    click(page, "#rows .top.negative a")
    assert products(page) == ["poor"]
    assert page.locator("details[open] blockquote:visible").count() == 30


@pytest.mark.parametrize("settings", [{}, {"aspects": "auto"}])
def test_headings_sort(visit, settings):
    page = visit(summary_of([r for r in SHOPS if r["product"] != "tiny"], **settings))
    for heading, first in [("Complaints", "fine"), ("Product", "fair"), ("Stars", "poor")]:
        click(page, f"th button:text-is('{heading}')")
        assert products(page)[0] == first
        assert heading.upper() in page.inner_text("[aria-sort]")
    click(page, "th button:text-is('Stars')")
    assert products(page) == ["fine", "fair", "poor"]


def test_the_keyboard_reaches_the_evidence(visit):
    page = visit(summary_of(SHOPS))
    page.keyboard.press("/")
    type_in(page, "fair")
    for target in ("#rows a", "summary"):
        for _ in range(20):
            page.keyboard.press("Tab")
            if page.locator(f"{target}:focus").count():
                break
        page.keyboard.press("Enter")
        page.wait_for_selector("body.alone")
    assert page.locator("blockquote:visible").count() == 32


def test_the_next_page_starts_at_its_top(visit, many):
    page = visit(many, viewport={"width": 1200, "height": 500})
    assert products(page) == [f"Café {n}" for n in range(1, 21)]
    click(page, "#next")
    assert page.inner_text("#range") == "21–40 of 45"
    assert 0 < page.locator("#rows tr").first.bounding_box()["y"] < 200
    click(page, "#all")
    assert len(products(page)) == 45


@pytest.mark.parametrize("address", ["#page=all", "#sort=-reviews&page=2", "#q=terrible&sort=name"])
def test_packs_give_each_product_its_own_row_and_card(visit, address):
    result = summary_of([record for n in range(45) for record in said(f"Café {n}", n % 7, n % 4)])
    plain, packed = visit(result, address), visit(result, address, pack=True)
    assert products(packed) == packed.locator("#rows th").all_text_contents() != []
    for part in ("#rows", "#shown"):
        assert packed.text_content(part).split() == plain.text_content(part).split()


def test_a_link_outlives_the_report(visit):
    page = visit(summary_of(SHOPS))
    link = page.get_attribute("#rows .top.negative a", "href")
    again = visit(summary_of([*said("worse", 0, 50), *reversed(SHOPS)]), link)
    assert products(again) == ["poor"]
    assert again.inner_text("details[open] q") == "The tea is terrible."
    assert not again.is_visible("#notice")


def test_a_link_finds_a_quote_that_is_now_evidence(visit):
    class First(Literal):
        @cosum.hookimpl
        def cosum_select(self, candidates, side):
            return [candidates.texts.index_of("Awful, awful tea.")] if side < 0 else []

        @cosum.hookimpl
        def cosum_evidence(self, candidates):
            return [0] * len(candidates)

    records = [{"product": "tea", "text": t} for t in ("Awful, awful tea.", "Very awful tea.")]
    result = cosum.summarize(records, locale="en", plugins=[First])
    page = visit(result, "#product=tea&side=negative&point=Very+awful+tea.")
    assert page.inner_text("details[open] q") == "Awful, awful tea."


@pytest.mark.parametrize(
    ("link", "missing"),
    [
        ("#product=gone", "product “gone”"),
        ("#product=poor&side=negative&point=Cold", "point “Cold” for poor"),
        ("#p2", "place called “p2”"),
    ],
)
def test_a_link_says_what_is_not_there(visit, link, missing):
    assert visit(summary_of(SHOPS), link).inner_text("#notice") == f"This report has no {missing}."


def test_the_report_reads_without_scripts(visit, many):
    page = visit(many, java_script_enabled=False)
    assert page.locator("article:visible").count() == 45
    page.click("#rows a:text-is('Café 43')")
    assert page.inner_text("article:target h2") == "Café 43"


def test_a_cap_is_declared_before_the_reviews(visit):
    page = visit(summary_of(SHOPS), "#product=poor", evidence=4)
    page.click(".negative .point summary")
    note, first = (page.locator(f"[open] {part}").first for part in (".capped", "li"))
    assert note.inner_text() == "Showing 4 of 30 reviews."
    assert note.bounding_box()["y"] < first.bounding_box()["y"]
    click(page, ".negative .side a")
    assert page.inner_text("dialog .note") == "poor · Showing 4 of 30 reviews"


def test_a_phone_keeps_the_legend_and_nothing_overflows(
    visit, sample, with_aspects, tricky_comparison
):
    phone = {"width": 340, "height": 700}
    assert visit(sample, viewport=phone).locator(".legend button:visible").count() == 2
    overall = cosum.summarize(EXAMPLES / "reviews.csv", overall=True)
    weekly, grouped = (cosum.summarize(EXAMPLES / "bikes.csv", by=b) for b in ("week", "version"))
    for result in (sample, with_aspects, overall, weekly, grouped, tricky_comparison):
        page = visit(result, viewport=phone)
        page.locator(".point summary").first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_print_is_light_and_has_no_controls(visit, sample):
    page = visit(sample, color_scheme="dark")
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    assert page.evaluate(paper) != "rgb(255, 255, 255)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert not page.locator("#search:visible, .print:visible").count()
    assert page.locator("article:visible").count() == 3


def pages_printed(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf()))


def test_one_product_prints_alone(visit, many):
    page = visit(many)
    page.evaluate("() => { window.print = () => document.body.classList.add('printed') }")
    page.locator(".print").nth(2).click()
    page.wait_for_selector(".printed")
    assert products(page) == ["Café 3"]
    assert pages_printed(page) == 1


def test_a_long_product_starts_on_the_first_page(visit):
    page = visit(summary_of(said("poor", 0, 22)), viewport={"width": 695, "height": 900})
    page.click(".negative .point summary")
    page.emulate_media(media="print")
    printable_height = (11 * 25.4 - 2 * 16) * 96 / 25.4  # Letter, less the margins
    assert 1 < page.evaluate("document.body.scrollHeight") / printable_height < 1.8
    assert pages_printed(page) == 2
