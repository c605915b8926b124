"""The stars of a point's reviews, and what the product would gain without them."""

import polars as pl


def rating_and_impact(cited: pl.DataFrame, reviews: pl.DataFrame, column: str) -> pl.DataFrame:
    """For each `point` with a rated review: their `mean`, and the `gain`.

    If they rated as the others do, the product's mean would be the others' mean.
    """
    value = pl.col(column).cast(pl.Float64)
    products = reviews.group_by("place").agg(total=value.sum(), rated=value.count())
    own = cited.group_by("point").agg(pl.first("place"), own=value.sum(), count=value.count())
    total, rated, count = pl.col("total"), pl.col("rated"), pl.col("count")
    gain = (total - pl.col("own")) / (rated - count) - total / rated
    return (
        own.filter(count > 0)
        .join(products, "place")
        .select(
            "point",
            mean=(pl.col("own") / count).round(2),
            gain=pl.when(count < rated).then(gain.round(3)),
        )
    )


def weight() -> pl.Expr:
    """What --sort impact puts first: the costliest complaint, and the praise worth most."""
    impact, polarity = pl.col("impact"), pl.col("polarity")
    complaint = pl.when(polarity == "negative").then(impact)
    return complaint.when(polarity == "positive").then(-impact).otherwise(impact.abs())
