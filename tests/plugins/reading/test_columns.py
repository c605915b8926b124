"""Recognising columns, ratings, pros and cons."""

import pytest

from cosum import InputError
from tests.reading import load

REVIEW = "The lid leaks all over my bag."
REPLY = "We are very sorry to hear that, please write to us and we will send you a new one."


def used(record, **options):
    return load([record], **options).notes[0]


@pytest.mark.parametrize(
    ("text", "entity", "rating", "others"),
    [
        ("reviewText", "asin", "overall", {"reviewerName": "Ann", "reviewerID": "A1"}),
        ("Review Text", "Package Name", "Star Rating", {"Developer Reply Text": REPLY}),
        ("content", "appId", "score", {"userName": "Ann", "replyContent": REPLY}),
        ("text", "business_id", "stars", {"user_id": "u1", "useful": 3}),
        ("verified_reviews", "product", "rating", {"feedback": 1}),
        ("body", "HOTEL", "Rating (1-5)", {"name": "Ann", "response": REPLY}),
        ("reviews.text", "asins", "reviews.rating", {"reviews.username": "Ann"}),
        ("Text recenze", "Nazev produktu", "Hodnocení", {"Odpověď obchodu": REPLY}),
        ("Отзыв", "Товар", "Оценка", {"Ответ продавца": REPLY}),
        ("评论内容", "商品名称", "评分", {"商家回复": REPLY}),
        ("What did you think?", "product", "stars", {"Seller's reply to it": REPLY}),
    ],
)
def test_real_exports_headers(text, entity, rating, others):
    record = {**others, text: REVIEW, entity: "Mug", rating: 2}
    assert used(record) == f"Columns: text '{text}', entity '{entity}', rating '{rating}'."


def test_a_name_that_differs_between_languages_is_settled_by_content():
    assert "rating 'body'" in used({"recenze": REVIEW, "body": 4})
    assert used({"body": REVIEW, "note": "call back"}) == "Columns: text 'body'."


def test_nested_replies_and_product_fields_are_not_the_reviews():
    record = {
        "reply": {"text": REPLY},
        "product": {"name": "Mug", "rating": 4.5},
        "data": {"text": REVIEW},
    }
    assert used(record) == "Columns: text 'data.text', entity 'product.name'."


@pytest.mark.parametrize("names", [("review", "comment"), ("q1", "q2")])
def test_two_texts_are_ambiguous_until_one_is_named(names):
    record = dict(zip(names, [REVIEW, "It came on time in a plain box."], strict=True))
    with pytest.raises(InputError, match=f"'{names[0]}'.*--text-column"):
        load([record])
    assert load([record], text_column=names[0].upper()).frame["text"].to_list() == [REVIEW]


def test_a_reply_alone_is_not_a_review():
    with pytest.raises(InputError, match=r"'author', 'owner response'.*--text-column"):
        load([{"author": "Ann Mary Lee Smith", "owner response": REPLY}])


def test_an_unknown_column_lists_the_real_ones():
    with pytest.raises(InputError, match=r"no column 'sku' for --entity-column.*'text'"):
        load([{"text": REVIEW}], entity_column="sku")


def test_none_turns_a_column_off():
    assert load([{"text": REVIEW, "product": "Mug"}], entity_column="none").entities == ["reviews"]


@pytest.mark.parametrize("header", ["name", "title", "gadget"])
def test_a_repeating_column_is_offered_but_not_taken(header):
    reviews = load([{"text": REVIEW, header: name} for name in ["Mug", "Cup"] * 6])
    assert reviews.entities == ["reviews"]
    assert reviews.frame.height == 12
    assert f"To group by '{header}', pass --entity-column" in reviews.notes[0]


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        (["4,5", " 2 ", "3.0", "5e0", "４"], [4.5, 2, 3, 5, 4]),
        (["4.0 out of 5 stars", "1,0 von 5 Sternen", "Rated 3 stars"], [4, 1, 3]),
        (["8/10", "80%", "★★★☆☆", "5つ星のうち4.0"], [4, 4, 3, 4]),
        ([10, 4, 1, 7], [5, 2, 1, 3.5]),
        ([50, 10, 30], [5, 1, 3]),
        ([100, 60, 0], [5, 3, 1]),
        ([*[4] * 10, 44], [*[4] * 10, None]),
        ([5, 0, "n/a", None, 3], [5, None, None, None, 3]),
        ([0, 1, 1], [None] * 3),
        ([1200, 3, 540], [None] * 3),
    ],
)
def test_ratings(cells, stars):
    reviews = load([{"text": REVIEW, "rating": cell} for cell in cells])
    assert reviews.frame["rating"].to_list() == stars
    assert None not in stars or "'rating'" in reviews.notes[-1]


def test_the_header_may_state_the_scale():
    assert load([{"text": REVIEW, "Score (out of 10)": 4}]).frame["rating"].to_list() == [2]


def test_title_pros_and_cons_are_fields_of_one_review():
    record = {"Cons": "Leaks", "Title": "Fine", "Pros": "Warm", "Body": REVIEW}
    rows = load([record]).frame.select("review", "id", "field", "text", "side").rows()
    assert rows == [
        (0, "1", "Title", "Fine", 0),
        (0, "1", "Body", REVIEW, 0),
        (0, "1", "Pros", "Warm", 1),
        (0, "1", "Cons", "Leaks", -1),
    ]


@pytest.mark.parametrize(
    "cons", ["none", "Nothing!", "-", "N/A", " No Negative", "None so far :)", "žádné", "Нет."]
)
def test_a_placeholder_is_no_complaint(cons):
    assert load([{"pros": "Warm", "cons": cons}]).frame["text"].to_list() == ["Warm"]


@pytest.mark.parametrize(
    ("cons", "side"), [("Nothing, we loved it", 0), ("No wifi", -1), ("Nothing works, sadly", -1)]
)
def test_cons_that_only_open_like_a_placeholder(cons, side):
    assert load([{"pros": "Warm", "cons": cons}]).frame["side"].to_list() == [1, side]


@pytest.mark.parametrize(
    ("header", "cells", "stars"),
    [
        ("Rating (0-4)", [0, 2, 4], [1, 3, 5]),
        ("Rating 1-7", [1, 4, 7], [1, 3, 5]),
        ("score_1_to_3", [1, 2, 3], [1, 3, 5]),
        ("Rating (0–5)", [0, 3], [1, 3]),
        ("Rating [-2..2]", [-2, 0, 2], [1, 3, 5]),
        ("Rating (1 = poor, 7 = great)", [1, 7], [1, 5]),
        ("Note (1 = sehr gut, 6 = ungenügend)", [1, 6], [5, 1]),
        ("Note /20", [16, 4], [4, 1]),
        ("On a scale of 1 to 7, how was it?", [4], [3]),
        ("rating", [1, 4, 7] * 10, [1, 3, 5] * 10),
        ("rating", [0, 2, 4] * 10, [1, 3, 5] * 10),
        ("voted_up", [True, False], [5, 1]),
        ("starRating", ["FIVE", "TWO"], [5, 2]),
        ("Rating (0-10)", [8, "#DIV/0!"], [4, None]),
        ("recommended", [1, 0], [5, 1]),
    ],
)
def test_scales(header, cells, stars):
    assert load([{"text": REVIEW, header: c} for c in cells]).frame["rating"].to_list() == stars
