"""The default method as a whole, with the kinds of input that trip summarizers."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cosum
from tests.contract import assert_contract
from tests.support import EXAMPLES, run_cosum


def summary(reviews, **settings):
    [entity] = cosum.summarize(reviews, **settings)
    return entity


def texts(points):
    return [point.text for point in points]


@pytest.mark.parametrize(
    "text",
    [
        "Excellent blender.",
        "No leaks at all.",
        "I couldn't be happier.",
        "Love these boots 💓💓💓💓💓💓",
        "The new colour is great 🔥🔥🔥",
        "Lovely scarf " + "😍" * 20_000,
    ],
    ids=lambda text: text[:20],
)
def test_praise(text):
    entity = summary([text])
    assert ([(p.text, p.support) for p in entity.praise], entity.complaints) == ([(text, 1)], [])


@pytest.mark.parametrize(
    "text",
    [
        "The lid is terrible.",
        "THE ZIPPER BROKE ON THE FIRST TRIP.",
        "Stopped charging after a week.",
        "The handle fell apart.",
        "Honestly a rip off.",
        "It does not charge.",
        "The size chart is not accurate.",
        "Do not buy.",
        "I wish the strap were more comfortable.",
        "Nothing in my size :(",
    ],
)
def test_complaints(text):
    entity = summary([text])
    assert (entity.praise, texts(entity.complaints)) == ([], [text])


@pytest.mark.parametrize(
    ("text", "praise", "complaint"),
    [
        (
            "The bed was wonderful but the shower was filthy.",
            "The bed was wonderful",
            "The shower was filthy.",
        ),
        (
            "The coffee was not good, but the cake was good.",
            "The cake was good.",
            "The coffee was not good",
        ),
        (
            "The screen is gorgeous.The speaker is awful.I paid $19.99.",
            "The screen is gorgeous.",
            "The speaker is awful.",
        ),
        (
            'Great lamp.<br />The switch isn&#39;t good. <a class="pic" href="photo of',
            "Great lamp.",
            "The switch isn't good.",
        ),
    ],
)
def test_one_review_lands_on_both_sides(text, praise, complaint):
    entity = summary([text])
    assert (texts(entity.praise), texts(entity.complaints)) == ([praise], [complaint])


def test_two_opinions_in_one_sentence_are_two_points():
    entity = summary(["The kettle boils quickly and looks great."])
    assert sorted(texts(entity.praise)) == ["Looks great.", "The kettle boils quickly"]


def test_a_run_on_is_cut_and_keeps_to_the_budget():
    text = (
        "love this vacuum it picks up everything and the cord is nice and long and it is easy to "
        "carry upstairs and it works great on the rug in the hall and on the tiles in the kitchen "
        "but the filter is terrible it clogs every day and the bin is awful to empty and support "
        "was rude when i rang them about it"
    )
    entity = summary([text], words=30)
    assert entity.praise
    assert entity.complaints
    assert not any("filter" in quote for quote in texts(entity.praise))
    assert not any("cord" in quote for quote in texts(entity.complaints))


def test_a_point_is_made_once_and_counted_in_any_words():
    reviews = [
        "These shoes are so comfortable.",
        "Very comfortable shoe.",
        "Comfy shoes!",
        "The laces are sturdy.",
    ]
    assert [point.support for point in summary(reviews).praise] == [3, 1]


def test_a_reviewer_who_repeats_a_thing_counts_once():
    reviews = [
        "The zip broke. The zip broke again. My zip is broken.",
        "The strap is flimsy.",
        "Flimsy strap.",
    ]
    assert [(p.support, len(p.evidence)) for p in summary(reviews).complaints] == [(2, 2), (1, 3)]


def test_another_fault_is_not_evidence():
    reviews = [
        "The soup was cold.",
        "Our soup was cold too.",
        "The steak was tough.",
        "The soup was salty.",
        "The steak was cold.",
    ]
    # Cold food is one point, whatever the dish.
    assert {span.review for span in summary(reviews).complaints[0].evidence} == {"1", "2", "5"}


def test_a_concrete_point_comes_before_empty_praise():
    reviews = ["Love it!"] * 9 + ["The handle is very comfortable."] * 2
    assert texts(summary(reviews, sentences=1).praise) == ["The handle is very comfortable."]


def test_a_liked_product_has_no_complaints():
    reviews = [
        "The pillow is wonderfully soft.",
        "My old one was flat.",
        "No more neck pain, I love it.",
    ]
    entity = summary([{"text": text, "stars": 5} for text in reviews * 7])
    assert entity.complaints == []
    assert "complaints found" in entity.sections[1].note


def test_a_product_with_nothing_to_say_does_not_spoil_the_others():
    records = [{"product": "mute", "text": text} for text in ("It is.", "Me too.", "...")]
    result = cosum.summarize([*records, {"product": "mug", "text": "The lid leaks."}])
    assert all(section.note and not section.points for section in result["mute"].sections)
    assert texts(result["mug"].complaints) == ["The lid leaks."]


def test_overall_has_both_sides_in_one_section():
    [section] = summary(
        ["The pillow is wonderfully soft.", "The cover is awful."], overall=True
    ).sections
    assert (section.polarity, len(section.points)) == ("any", 2)


def test_ten_thousand_reviews_of_one_product_are_all_counted():
    frames = [
        "The sole is very comfortable on walk number {}.",
        "The heel hurt badly on walk number {}.",
    ]
    entity = summary([frames[n % 2].format(n) for n in range(10_000)])
    assert [point.support for point in entity.praise + entity.complaints] == [5000, 5000]


@pytest.mark.parametrize(
    "text",
    ["great and " * 50_000, "7" * 500_000, "<a " * 100_000, "good, " * 50_000],
    ids=lambda t: t[:5],
)
def test_one_huge_review(text):
    assert summary([text], locale="en").reviews == 1


def test_the_same_bytes_whatever_the_hash_seed():
    def output(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return run_cosum(
            EXAMPLES / "reviews.csv", "--aspects", "auto", "--format", "json", env=environment
        ).stdout

    assert output("1") == output("2") != ""


PIECES = [
    "great ",
    "awful ",
    "lid ",
    "the ",
    "not ",
    ". ",
    ", ",
    " but ",
    "<br>",
    "&amp;",
    "\n",
    "😍",
    "不好",
    "é",
]
TEXT = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)


@settings(max_examples=120)
@given(
    st.lists(TEXT, max_size=6),
    st.integers(1, 12),
    st.sampled_from(["en", "cs", "zh"]),
    st.randoms(),
)
def test_any_text_keeps_the_contract_in_any_order(given_texts, words, locale, random):
    reviews = [
        {"entity": f"e{n % 2}", "id": str(n), "text": text}
        for n, text in enumerate(["Great lid.", *given_texts])
    ]
    result = cosum.summarize(reviews, words=words, locale=locale)
    assert_contract(json.loads(result.render("json")), reviews, words)
    shuffled = cosum.summarize(random.sample(reviews, len(reviews)), words=words, locale=locale)
    columns = ("entity", "polarity", "text", "support")
    assert sorted(shuffled.to_frame().select(columns).rows()) == sorted(
        result.to_frame().select(columns).rows()
    )
