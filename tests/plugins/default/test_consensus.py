import numpy as np
import pytest

import cosum
from tests.support import EXAMPLES, candidates_of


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


def test_bare_verdicts_are_counted_and_quoted_only_where_a_side_has_nothing_else():
    reviews = ["Love it!", "Great product.", "The handle is very comfortable.", "Awful.", "Junk."]
    praise, complaints = cosum.summarize(reviews, locale="en").entities[0].sections
    assert ([p.text for p in praise.points], praise.verdicts) == ([reviews[2]], 2)
    assert ([p.support for p in complaints.points], complaints.verdicts) == ([2], 2)


def test_a_wish_is_a_request():
    [entity] = cosum.summarize(["I wish it had a timer.", "The lid leaks."])
    assert {p.text: p.request for p in entity.complaints} == {
        "I wish it had a timer.": True,
        "The lid leaks.": False,
    }


def test_a_larger_budget_brings_rarer_points():
    reviews = [f"The lid of mug {n} leaks badly." for n in range(500)]
    reviews += ["Delivery was very slow.", "The delivery was too slow.", "Very slow delivery."]

    def supports(**budget):
        return [p.support for p in cosum.summarize(reviews, **budget).entities[0].complaints]

    assert (supports(), supports(sentences=1000)) == ([500], [500, 3])


def test_a_polarity_that_is_never_sure_still_gives_points():
    class Half:
        @cosum.hookimpl
        def cosum_polarity(self, passages):
            return np.where(passages.texts.str.contains("(?i)leak"), -0.5, 0)

    mug = cosum.summarize(EXAMPLES / "reviews.csv", plugins=[Half()])["Trailhead Travel Mug"]
    assert "leak" in mug.complaints[0].text


def test_two_wordings_of_one_thing_are_of_one_kind():
    reviews = ["The coffee is excellent.", "The coffee is excellent!", "Excellent coffee."]
    [entity] = cosum.summarize([*reviews, "The cakes are delicious."], locale="en")
    assert (entity.praise[0].support, entity.sections[0].verdicts) == (3, 0)
