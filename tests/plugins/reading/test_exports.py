"""Made-up files in the shapes of real exports are read rightly with no flags."""

import pytest

import cosum
from tests.reading import EXPORTS, load
from tests.support import EXAMPLES

TAKEOUT = "properties.Review Comment", "properties.Location.Business Name", "properties.Star Rating"
# The file's columns, then its rows, empty rows and duplicates.
READ = {
    "title-is-product.csv": ("text 'text', entity 'asin', name 'title', rating 'stars'", 8, 0, 0),
    "repeated-titles.csv": ("text 'text', title 'title'", 10, 0, 0),
    "reply-in-message.csv": ("text 'Customer says', entity 'product', rating 'stars'", 30, 0, 0),
    "forms-yes-no.csv": ("text 'Is there anything else you would like to tell us", 7, 1, 0),
    "qualtrics-three-headers.csv": ("text 'Q2', rating 'Q1', id 'ResponseId'", 4, 0, 0),
    "survey-question.csv": ("pros 'What do you like most?', cons 'What could we do", 6, 0, 0),
    "sheet-per-branch.xlsx": ("text 'review', rating 'rating'", 6, 0, 0),
    "identical-rows.csv": ("title 'Title', pros 'Positive_Review', cons 'Negative_", 4, 0, 2),
    "takeout-business-name.json": ("text '{}', entity '{}', rating '{}'".format(*TAKEOUT), 6, 0, 0),
    "judgeme-handle.csv": ("text 'body', title 'title', entity 'product_id', name 'prod", 4, 0, 0),
    "uuid-products.parquet": ("text 'text', entity 'product'", 2, 0, 0),
    "steam-markup.json": ("text 'review', rating 'voted_up', id 'recommendationid'", 5, 0, 0),
    "itunes-rss.json": ("text 'content.label', title 'title.label', rating 'im:rating", 4, 0, 0),
    "heureka.xml": ("pros 'pros', cons 'cons', entity 'product_name', rating 'rating'", 2, 0, 0),
    "offset-time-zone.parquet": ("text 'text'", 2, 0, 0),
    "wide-decimal.parquet": ("text 'text', entity 'product'", 2, 0, 0),
    "far-formatted-cell.xlsx": ("text 'text', entity 'product', rating 'stars', id 'id'", 1, 0, 0),
}
# Each entity's reviews, those left out, and its stars.
ENTITIES = {
    "scale-0-to-4.csv": [("Mug", 2, 0, 3.0)],
    "italian-and-english.csv": [("1", 1, 1, None), ("2", 2, 0, None)],
    "itunes-rss.json": [("itunes-rss", 4, 0, 3.0)],
    "heureka.xml": [("Konvice Alfa", 2, 0, 3.5)],
    "steam-markup.json": [("steam-markup", 5, 0, 4.2)],
    "takeout-business-name.json": [("Cafe Alder", 3, 0, 4.0), ("Birch Bakery", 3, 0, 3.33)],
    "uuid-products.parquet": [
        ("8aa8dc84-f5a6-4c69-8166-7da12fa7ab12", 1, 0, None),
        ("f8603982-3ee0-4d6b-a020-f42017437cd0", 1, 0, None),
    ],
}


@pytest.mark.parametrize("name", READ)
def test_columns_and_counts(name):
    reviews, (columns, *counts) = load(EXPORTS / name), READ[name]
    assert reviews.notes[0].startswith(f"Columns: {columns}")
    assert list(reviews.counts.values()) == counts


@pytest.mark.parametrize("name", ENTITIES)
def test_entities(name):
    result = cosum.summarize(EXPORTS / name)
    assert [(e.entity, e.reviews, e.skipped, e.rating) for e in result] == ENTITIES[name]


@pytest.mark.parametrize(
    "name", sorted({path.name for path in EXPORTS.iterdir()} - {"backslash-quotes.csv"})
)
def test_every_row_is_summarized_or_reported(name):
    result = cosum.summarize(EXPORTS / name)
    left_out = sum(count for cause, count in result.counts.items() if cause != "rows")
    assert result.counts["rows"] == sum(entity.reviews for entity in result) + left_out


def test_a_feeds_ids():
    ids = load(EXPORTS / "itunes-rss.json").frame["id"].unique(maintain_order=True)
    assert ids.to_list() == ["9001", "9002", "9003", "9004"]


def test_a_surveys_answers_have_their_questions_side():
    frame = load(EXPORTS / "survey-question.csv").frame
    sides = dict(frame.select("text", "side").rows())
    assert (sides["Faster pickup"], sides["Clean cars"], "Nothing" in sides) == (-1, 1, False)


def test_latin_2():
    assert load(EXPORTS / "latin-2.csv").frame.equals(load(EXAMPLES / "recenze.csv").frame)


def test_backslashes_are_named():
    with pytest.raises(cosum.InputError, match="Line 2 escapes a quote with a backslash"):
        load(EXPORTS / "backslash-quotes.csv")
