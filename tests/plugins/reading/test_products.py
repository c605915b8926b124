"""Products' ids and names, and the titles that are not reviewers'."""

import json
import random
import re
import uuid

import pytest

import cosum
from tests.reading import EXPORTS, load

REVIEW = "The lid leaks all over my bag."


def reads_titles(**columns):
    size = len(columns["title"])
    return load({"text": [REVIEW] * size, **columns}).frame.height == 2 * size


@pytest.mark.parametrize("entity", ["asin", "shelf"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_catalogues_titles_are_not_summarized(entity, shuffled):
    numbers = [number for number in range(1000) for _ in range(20)]
    if shuffled:
        random.Random(0).shuffle(numbers)
    titles = [f"Perfect Mug {number}, Leak Proof and Easy to Clean" for number in numbers]
    assert not reads_titles(title=titles, **{entity: [f"B{number}" for number in numbers]})


@pytest.mark.parametrize(
    "columns",
    [
        {"title": ["Perfect leak-proof mug"] * 30},
        {"title": ["Perfect Travel Mug"] * 2, "asin": ["B1"] * 2},
        {"title": ["Perfect Travel Mug"] * 3 + ["Best Insulated Cup"] * 3},
        {"title": ["Perfect mug", "Sturdy cup"] * 3, "stars": [5, 1, 1, 5, 2, 4]},
        {
            "title": ["Perfect mug, red", "Perfect mug, blue"] * 2,
            "stars": [5, 1, 1, 5],
            "sku": [7] * 4,
        },
    ],
)
def test_other_products_titles(columns):
    assert not reads_titles(**columns)


@pytest.mark.parametrize(
    "columns",
    [
        {"title": ["Too small"] * 5 + ["Broke at once"] * 5},
        {"title": ["Terrible Quality", "Five Stars"] * 6},
        {"title": ["Great", "Awful"] * 6, "stars": [5, 1] * 6},
        {"title": ["Great", "Great", "Awful"] * 4, "product": ["Mug", "Cup"] * 6},
        {"title": ["Too small"] * 8 + ["Broke at once"] * 2, "product": ["Mug"] * 10},
    ],
)
def test_reviewers_titles_may_repeat(columns):
    assert reads_titles(**columns)


@pytest.mark.parametrize(
    "make",
    [
        lambda name: {"data": {"product": {"name": name}}},
        lambda name: {"properties": {"location": {"name": name}}},
        lambda name: {"hotel": {"uuid": name}, "user": {"company": "Acme"}},
        lambda name: {"listingTitle": name},
        lambda name: {"location": {"business": {"name": name}}},
        lambda name: {"product": uuid.uuid5(uuid.NAMESPACE_DNS, name).bytes},
    ],
)
def test_products_stay_apart(make):
    assert len(load([{"text": REVIEW, **make(name)} for name in ("Mug", "Cup")]).entities) == 2


@pytest.mark.parametrize(
    ("columns", "name"),
    [
        ({"product_id": [1, 1, 2], "product_name": ["Mug", "Mug", "Cup"]}, "product_name"),
        ({"product_id": [1, 1, 2], "product_name": ["Mug"] * 3}, "product_name"),
        ({"asin": ["B1", "B1", "B2"], "name": ["Mug", "Mug", "Cup"]}, "name"),
        ({"appId": ["com.a", "com.a", "com.b"], "appName": ["Maps", "Maps", "Mail"]}, "appName"),
        ({"asin": ["B1", "B2", "B3"], "name": ["Ann", "Bob", "Cy"]}, None),
        ({"product_id": [1, 1, 2], "store": ["North"] * 3}, None),
        ({"product": ["Mug", "Mug", "Cup"], "shop": ["A", "A", "B"]}, None),
    ],
)
def test_the_name_beside_an_id(columns, name):
    note = load({"text": [REVIEW] * 3, **columns}).notes[0]
    assert f", name '{name}'" in note if name else ", name" not in note


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_reports_are_headed_by_names(format):
    path = EXPORTS / "judgeme-handle.csv"
    for result in (cosum.summarize(path), cosum.compare(path, "oak-mug", "7100000000002")):
        page = result.render(format).decode().replace("\\", "")
        shown = re.sub("<[^<>]*>", "", page)
        assert ("oak-mug" in shown, "linen-apron" in shown, "71000" in shown) == (True, True, False)


def test_results_carry_the_id_too():
    result = cosum.summarize(EXPORTS / "judgeme-handle.csv")
    first = json.loads(result.render("json"))["entities"][0]
    assert (first["entity"], first["name"]) == ("7100000000001", "oak-mug")
    assert result["oak-mug"] == result["7100000000001"]
    for evidence in (False, True):
        assert result.to_frame(evidence).row(0)[-1] == "oak-mug"


def test_two_ids_with_one_name_stay_apart():
    reviews = load({"text": [REVIEW] * 2, "sku": ["A1", "A2"], "product name": ["Mug"] * 2})
    assert reviews.names == {"A1": "Mug (A1)", "A2": "Mug (A2)"}


def test_a_title_over_good_and_bad_reviews_is_the_entity():
    columns = {"title": ["Perfect mug", "Sturdy cup"] * 2, "stars": [5, 1, 1, 5]}
    assert load({"text": [REVIEW] * 4, **columns}).entities == ["Perfect mug", "Sturdy cup"]
