"""Steps in a report that is open in the browser."""

import cosum
from tests.plugins.writing.literal import Literal


def summary_of(records, **settings):
    return cosum.summarize(records, locale="en", plugins=[Literal], **settings)


def settled(page):
    page.wait_for_selector("body[aria-busy=false]")


def click(page, selector):
    page.locator(selector).first.click()
    settled(page)


def type_in(page, query):
    page.fill("#search", query)
    settled(page)


def products(page):
    return page.locator("article h2").all_text_contents()
