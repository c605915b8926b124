"""Count the same points in every group, and find those that changed in the latest period."""

import numpy as np
import polars as pl

from cosum import Floats, Ints
from cosum_plugins.shared.frames import in_natural_order

# The chance that a report marks any point although nothing has changed.
FALSE_ALARMS = 0.05
COUNTS = pl.Map(pl.String, pl.UInt32)


def group_sizes(reviews: pl.DataFrame) -> pl.DataFrame:
    """For each `place`, its groups in order: the `group` and its `reviews`."""
    order = pl.col("group").cast(pl.Enum(in_natural_order(reviews["group"])))
    return reviews.group_by("place", "group").len("reviews").sort("place", order)


def group_supports(points: pl.DataFrame, cited: pl.DataFrame, sizes: pl.DataFrame) -> pl.DataFrame:
    """Each `point` with each row of its entity's `group_sizes`, and its `support` there."""
    supports = cited.group_by("point", "group").len("support")
    return (
        points.select("point", "place")
        .join(sizes, "place", maintain_order="left_right")
        .join(supports, ["point", "group"], "left", maintain_order="left")
        .with_columns(pl.col("support").fill_null(0))
    )


def as_mappings(rows: pl.DataFrame, key: str, count: str, name: str) -> pl.DataFrame:
    """For each `key`, a column `name` that maps its groups to their `count`."""
    entries = pl.struct(key="group", value=count).alias(name)
    return rows.group_by(key).agg(entries).cast({name: COUNTS})


def changes(points: pl.DataFrame, cited: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """The `change` of each `point` whose entity has reviews in the latest period and before."""
    latest = pl.col("latest")
    shares = reviews.group_by("place").agg(share=latest.mean())
    tested = (
        points.select("point", "place", "support")
        .join(cited.group_by("point").agg(latest.sum()), "point")
        .join(shares.filter(pl.col("share").is_between(0, 1, closed="none")), "place")
    )
    chance = two_sided_chance(*(tested[c].to_numpy() for c in ("latest", "support", "share")))
    support = pl.col("support")
    direction = (
        pl.when(latest == support)
        .then(pl.lit("new"))
        .when(latest > support * pl.col("share"))
        .then(pl.lit("rising"))
        .otherwise(pl.lit("falling"))
    )
    # Bonferroni's correction holds however the points depend on one another.
    return tested.filter(chance * tested.height <= FALSE_ALARMS).select("point", change=direction)


def two_sided_chance(latest: Ints, support: Ints, share: Floats) -> Floats:
    """The binomial test, by doubling the nearer tail.

    With no change, each of a point's reviews is in the latest period with that period's `share`
    of all reviews.
    """
    from scipy.special import bdtr  # scipy.stats takes half a second to load

    latest, support = latest.astype(np.int64), support.astype(np.int64)
    tail = np.minimum(bdtr(latest, support, share), bdtr(support - latest, support, 1 - share))
    return np.asarray(np.minimum(2 * tail, 1))
