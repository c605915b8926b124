"""The chat model's labels travel as a column of the reviews, and so reach any worker."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import polars as pl

from cosum import Passages, Reviews
from cosum_llm.prompt import Passage, Point

# For a text that was read, a list of labels; for any other, null.
COLUMN = "llm_labels"
TEXT = "llm_text"  # a text's row in the reviews
SIDES = {"praise": 1, "complaint": -1}
_GIVEN = {"place": pl.UInt32, "name": pl.String, "sign": pl.Int8, "rank": pl.Int64}
_LABEL = ("name", "sign", "rank", "quotable")


def labelled(sample: pl.DataFrame, points: Mapping[Point, list[int]]) -> pl.DataFrame:
    """A row for each label, beside its passage. One with both sides quotes the rarer point."""
    given = [
        (place, point.name, SIDES[point.side], rank)
        for place, point, rank in one_point_each(points, passages_of(sample))
    ]
    labels = pl.DataFrame(given, _GIVEN, orient="row")
    labels = labels.sort(pl.len().over("name", "sign"), "rank", "sign", "place")
    labels = labels.with_columns(quotable=pl.col("place").is_first_distinct())
    keys = ("entity", "locale", "id", "field", "start", "text", TEXT)
    return labels.hstack(sample.select(keys)[labels["place"]]).drop("place")


def passages_of(sample: pl.DataFrame) -> list[Passage]:
    return [*map(Passage._make, sample.select(Passage._fields).iter_rows())]


def attach(reviews: Reviews, read: pl.DataFrame, labels: pl.DataFrame) -> Reviews:
    """`reviews` are numbered in TEXT, and so are the passages that were `read`."""
    lists = labels.group_by(TEXT).agg(pl.struct(*_LABEL, at="start").alias(COLUMN))
    lists = read.select(TEXT).unique().join(lists, TEXT, "left")
    lists = lists.with_columns(pl.col(COLUMN).fill_null([]))
    frame = reviews.frame.join(lists, TEXT, "left", maintain_order="left")
    return replace(reviews, frame=frame.drop(TEXT))


def of_batch(passages: Passages) -> pl.DataFrame:
    """A row for each label, with its passage's `row` in the batch and its `entity`."""
    frame = passages.frame.select("entity", "start", COLUMN).with_row_index("row")
    labels = frame.explode(COLUMN, empty_as_null=False).unnest(COLUMN)
    return labels.filter(pl.col("at") == pl.col("start")).select("row", "entity", *_LABEL)


def one_point_each(
    points: Mapping[Point, list[int]], passages: Sequence[Passage]
) -> Iterator[tuple[int, Point, int]]:
    """Each labelled passage with its point and its rank there, the clearest being 0.

    A passage backs one point of a side at most. Of several, it takes the one that has the
    fewest other passages in its review, so that the review counts for as many as it can.
    """
    claims: dict[tuple[int, str], dict[Point, int]] = {}
    for point, places in points.items():
        for rank, place in enumerate(places):
            claims.setdefault((place, point.side), {}).setdefault(point, rank)
    cited = Counter[tuple[int, Point]]()
    for (place, _), ranks in sorted(claims.items(), key=lambda claim: len(claim[1])):
        review = passages[place].review
        _, rank, point = min((cited[review, point], rank, point) for point, rank in ranks.items())
        cited[review, point] += 1
        yield place, point, rank
