import numpy as np

from cosum import Budget
from tests.support import candidates_of

TEXTS = ["One two three four five.", "Six seven eight.", "Nine ten.", "SIX, SEVEN EIGHT!"]


def fill(budget):
    candidates = candidates_of(TEXTS, "regex")
    scores = np.array([-float(TEXTS.index(text)) for text in candidates.texts])
    return [
        TEXTS.index(candidates.text(pick)) for pick in budget.fill(candidates, lambda _: scores)
    ]


def test_what_does_not_fit_is_passed_over():
    assert fill(Budget(words=7)) == [0, 2]


def test_no_wording_is_picked_twice():
    assert fill(Budget(words=100)) == [0, 1, 2]


def test_the_best_is_kept_when_all_are_too_long():
    assert fill(Budget(words=1)) == [0]


def test_sentences_and_bytes():
    assert fill(Budget(sentences=2)) == [0, 1]
    assert fill(Budget(bytes=24 + 1 + 16)) == [0, 1]
    assert fill(Budget(bytes=24 + 16)) == [0, 2]
