import pytest

import cosum
from tests.browser import CHROMIUM, chromium
from tests.support import EXAMPLES

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def many():
    records = [
        {"product": f"Café {n}", "stars": 1 if n == 33 else 2, "text": f"The {part} is terrible."}
        for n, part in enumerate(["lid"] * 44 + ["handle"], 1)
    ]
    return cosum.summarize(records, locale="en")


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report. An error, a breach of its policy or a request fails the test."""
    trouble, pages = [], []

    def open_report(result, fragment="", embed=False, **settings):
        path = tmp_path / f"{len(pages)}.html"
        path.write_bytes(b"\xef\xbb\xbf" + result.render("html", embed=embed))
        pages.append(page := browser.new_page(**settings))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(path.as_uri()) or trouble.append(sent))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not trouble


def products(page):
    return page.locator("article h2").all_text_contents()


def test_review_text_stays_text(visit, tricky, tricky_comparison):
    page = visit(tricky)
    assert products(page) == tricky.frame["entity"].to_list()
    assert page.locator("script").count() == 1
    for shown in (page, visit(tricky_comparison), visit(tricky, embed=True).frames[1]):
        assert any("<script>" in text for text in shown.locator("mark").all_text_contents())
        assert shown.title() != "ran"


def test_the_keyboard_reaches_the_evidence(visit, sample):
    page, hotel = visit(sample), sample["Harbour View Hotel"]
    page.keyboard.press("/")
    page.keyboard.type("harbour")
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert products(page) == [hotel.entity]
    assert page.locator("details[open] .quote").inner_text() == hotel.praise[0].text
    assert page.locator("blockquote:visible").count() == hotel.praise[0].support


def test_products_are_built_a_page_at_a_time(visit, many):
    page = visit(many)
    assert products(page) == [f"Café {n}" for n in range(1, 21)]
    page.click("#next")
    assert page.inner_text("#status") == "21–40 of 45"
    page.click("#all")
    assert len(products(page)) == 45
    page.select_option("#order", "worst")
    assert products(page)[0] == "Café 33"
    page.fill("#search", "cafe HANDLE")
    assert products(page) == ["Café 45"]
    page.fill("#search", "zebra")
    assert page.inner_text("#status") == "0 matches for “zebra”"


def test_a_link_opens_a_product_of_a_later_page(visit, many):
    assert visit(many, "#p43").inner_text("article:focus h2") == "Café 43"


def test_the_report_reads_without_scripts(visit, many):
    assert visit(many, java_script_enabled=False).locator("article:visible").count() == 45


def test_the_chart_draws_each_aspects_counts(visit, with_aspects):
    bars = visit(with_aspects).locator("article").first.locator(".chart rect")
    drawn = bars.evaluate_all("bars => bars.map(bar => bar.getBoundingClientRect().width)")
    sections = with_aspects.entities[0].sections[::2]
    counts = [n for s in sections for n in (s.positive_reviews, s.negative_reviews)]
    assert [w / max(drawn) for w in drawn] == pytest.approx(
        [n / max(counts) for n in counts], abs=0.01
    )


def test_nothing_overflows_a_phone(visit, sample, with_aspects, tricky_comparison):
    overall = cosum.summarize(EXAMPLES / "reviews.csv", overall=True)
    for result in (sample, with_aspects, overall, tricky_comparison):
        page = visit(result, viewport={"width": 340, "height": 700})
        page.locator(".point summary").first.click()
        assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_print_is_light_and_has_no_controls(visit, sample):
    page = visit(sample, color_scheme="dark")
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    assert page.evaluate(paper) != "rgb(255, 255, 255)"
    page.emulate_media(media="print")
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    assert not page.is_visible("#search")
    assert page.locator("article:visible").count() == 3
