import polars as pl

from cosum_plugins.shared.text.quotes import as_quotes


def test_only_an_ordinary_first_letter_is_raised():
    quotes = as_quotes(pl.Series(["čaj", "iPhone case", "ßa", "1st"]))
    assert quotes.to_list() == ["Čaj", "iPhone case", "ßa", "1st"]
