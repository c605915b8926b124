import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.default.consensus import _one_to_a_review
from tests.support import EXAMPLES, candidates_of


@given(st.integers(0, 10_000))
def test_votes_count_distinct_reviews(seed):
    random = np.random.default_rng(seed)
    backs, review = random.random((4, 12)) < 0.5, np.sort(random.integers(0, 5, 12))
    assert _one_to_a_review(backs, review).sum(axis=1).tolist() == [
        len(set(review[row])) for row in backs
    ]


def test_scores_depend_on_the_picks_alone_not_on_earlier_calls():
    used, fresh = (candidates_of(EXAMPLES / "reviews.txt").importance for _ in range(2))
    first, second = np.argsort(-used.scores([]))[:2].tolist()
    used.scores([first])
    assert used.scores([second]).tolist() == fresh.scores([second]).tolist()
    assert used.scores([first])[first] == 0


def test_a_narrow_quote_does_not_hide_its_themes_count():
    narrow = ["The sound is crisp and wonderfully clear."] * 2
    others = [
        f"The sound is {word}."
        for word in ["great", "rich", "excellent", "superb", "amazing", "fantastic"]
    ]
    [entity] = cosum.summarize((narrow + others * 2), locale="en")
    assert entity.praise[0].support == 14


@pytest.mark.parametrize(
    "flawed",
    [
        "Then the zip broke.",
        "The zip broke when the",
        "Why has the zip broken?",
        "The zip broke (again",
    ],
)
def test_a_flawed_passage_is_evidence_but_not_the_quote(flawed):
    [entity] = cosum.summarize([flawed, flawed, "The zip broke."], locale="en")
    assert [(point.text, point.support) for point in entity.complaints] == [("The zip broke.", 3)]


def test_a_small_budget_goes_to_the_most_supported_points():
    def supports(sentences):
        hotel = cosum.summarize(EXAMPLES / "reviews.csv", sentences=sentences)["Harbour View Hotel"]
        return [point.support for point in hotel.praise]

    assert supports(3) == supports(20)[:3]
