import polars as pl
import pytest

from cosum import find_locale
from cosum_plugins.stages.cleaning.markup import tidy


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("It <b>leaks</b>.<br/>A lot", "It leaks. A lot"),
        ("isn&#39;t  good &amp; cheap", "isn't good & cheap"),
        ("Love it <3 and <2 kg > 1 kg", "Love it <3 and <2 kg > 1 kg"),
        ("<script>alert(1)</script>", "<script>alert(1)</script>"),
        ("it does n't fit , sadly .", "it doesn't fit, sadly."),
        ("a\r\nb\u00a0c", "a b c"),
    ],
)
def test_tidy(given, expected):
    assert tidy(pl.Series([given]), find_locale("en").settings["respace"]).item() == expected
