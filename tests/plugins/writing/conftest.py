import pytest

import cosum
from tests.browser import CHROMIUM, chromium
from tests.plugins.writing.literal import Literal
from tests.plugins.writing.pages import settled
from tests.support import EXAMPLES

NAME = '=1+1 </noscript></script><script>document.title="ran"</script> "|[x](y)'
QUOTES = [
    "=SUM(A1) is what this terrible broken lid deserves.",
    "The <script>alert(1)</script> handle is awful | see [x](y) *now* at www.example.com today.",
    "@home the \x1b[2J paint is horrible and ugly.",
]


@pytest.fixture(scope="session")
def tricky_records():
    """Text that means something in a page, a sheet or a terminal, and a column of no use."""
    texts = [*QUOTES, "I bought it 😀😀 in May. The button is excellent. It came on Monday."]
    return [
        {"id": f"-{n}", "product": name, "text": text, "stars": 1 + 4 * (n == 3), "email": "zed@x"}
        for name in (NAME, "<r>mug</r>")
        for n, text in enumerate(texts)
    ]


@pytest.fixture(scope="session")
def tricky(tricky_records):
    return cosum.summarize(tricky_records, locale="en", plugins=[Literal])


@pytest.fixture(scope="session")
def tricky_comparison(tricky_records):
    return cosum.compare(tricky_records, NAME, "<r>mug</r>", locale="en", plugins=[Literal])


@pytest.fixture(scope="session")
def sample():
    return cosum.summarize(EXAMPLES / "reviews.csv")


@pytest.fixture(scope="session")
def with_aspects():
    return cosum.summarize(EXAMPLES / "reviews.csv", aspects="auto")


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report. An error, a breach of its policy or a request fails the test."""
    trouble, pages = [], []

    def open_report(result, fragment="", *, embed=False, pack=None, evidence=None, **settings):
        path = tmp_path / f"{len(pages)}.html"
        report = result.render("html", embed=embed, pack=pack, evidence=evidence)
        path.write_bytes(b"\xef\xbb\xbf" + report)
        pages.append(page := browser.new_page(**settings))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(path.as_uri()) or trouble.append(sent))
        page.goto(path.as_uri() + fragment)
        if b"<script>" in report and settings.get("java_script_enabled", True):
            settled(page)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not trouble
