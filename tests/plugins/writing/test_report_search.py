import pytest
from playwright.sync_api import expect

import cosum
from tests.plugins.writing.literal import Literal
from tests.plugins.writing.pages import click, products, settled, summary_of, type_in

SAID = {
    "Café mug": ["The lid is terrible. It leaks.", "The lid is terrible. It came on Monday."],
    "flask": ["The cap is awful. I found a leak and rust."],
    "jug": ["The spout is horrible. It doesn’t pour, and cleaning is frustrating."],
}


@pytest.fixture(scope="module")
def result():
    return summary_of([{"product": p, "text": text} for p, texts in SAID.items() for text in texts])


@pytest.mark.parametrize("pack", [False, True])
def test_whole_words_of_the_evidence_match_in_any_form(visit, result, pack):
    page = visit(result, pack=pack)
    expected = {
        **{form: ["Café mug", "flask"] for form in ("leak", "LEAKS", "leaking")},
        **{form: ["jug"] for form in ("doesn't", "doesn’t", "frustr")},
        "rust": ["flask"],
        "cafe leak": ["Café mug"],
        "blockquote": [],
        "(zebra[": [],
    }
    for query, names in expected.items():
        type_in(page, query)
        assert products(page) == names, query
    assert page.inner_text("#status") == "“(zebra[” is in 0 products"


def test_a_row_shows_why_it_matched(visit, result):
    page = visit(result, "#q=leak")
    assert page.inner_text(".why") == "In 1 review: The lid is terrible. It leaks."
    click(page, ".why a")
    assert page.locator("blockquote:visible").all_inner_texts() == [SAID["Café mug"][0]]
    assert page.inner_text("article em") == "leaks"


def test_back_and_reload_keep_the_search(visit, result):
    page = visit(result)
    type_in(page, "leak")
    click(page, "#rows a:text-is('flask')")
    page.go_back()
    expect(page.locator("article")).to_have_count(2)
    page.reload()
    settled(page)
    assert (page.input_value("#search"), products(page)) == ("leak", ["Café mug", "flask"])
    click(page, "#rows a:text-is('flask')")
    page.click(".up")
    expect(page.locator("#search")).to_have_value("leak")


def test_a_language_without_spaces_matches_anywhere(visit):
    page = visit(cosum.summarize(["杯盖漏水terrible"], locale="zh", plugins=[Literal]))
    for query in ("漏水", "terrible"):
        type_in(page, query)
        assert page.inner_text("blockquote em") == query
