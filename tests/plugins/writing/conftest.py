import pytest

import cosum
from tests.plugins.writing.literal import Literal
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
