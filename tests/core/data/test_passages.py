import numpy as np

from tests.support import analyze


def test_only_an_ordinary_first_letter_is_raised():
    passages, _ = analyze(["čaj", "iPhone case", "ßa", "1st"], "regex")
    quotes = passages.quotes(np.arange(len(passages)))
    assert set(quotes) == {"Čaj", "iPhone case", "ßa", "1st"}
