"""The chat model's labels travel as a column of the reviews, and so reach any worker."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from cosum_llm.prompt import Passage, Point

# For a text that was read, a list of labels; for any other, null.
COLUMN = "llm_labels"
TYPE = pl.List(
    pl.Struct({"at": pl.Int64, "name": pl.String, "side": pl.Int8, "rank": pl.Int64}),
)
SIDES = {"praise": 1, "complaint": -1}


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
