"""Join the batches' sections with each entity's counts, so that every review is accounted for."""

from collections.abc import Mapping, Sequence

import polars as pl

from cosum import Locale, Reviews
from cosum_plugins.results.schema import sections_type

_KEYS = ["entity", "locale"]


def assemble(
    reviews: Reviews,
    languages: Mapping[Locale, pl.DataFrame],
    summaries: Sequence[pl.DataFrame],
    overall: bool,
) -> tuple[pl.DataFrame, pl.DataFrame, dict[str, int], list[str]]:
    """A result's `frame`, `texts`, `counts` and `notes`.

    Entities come in input order, each one's main language first.
    """
    dtype = sections_type(reviews.frame["field"].count() > 0)
    no_sections = pl.DataFrame(schema={"entity": pl.String, "sections": dtype, "locale": pl.String})
    tallies = [_tally(frame, locale.code) for locale, frame in languages.items()]
    count = pl.col("reviews")
    name = pl.col("entity").replace_strict(reviews.names, default=None, return_dtype=pl.String)
    left_out = pl.col("total").fill_null(0) - count.sum().over("place")
    frame = (
        pl.DataFrame({"entity": pl.Series(reviews.entities, dtype=pl.String)})
        .with_row_index("place")
        .join(pl.concat([_tally(reviews.frame.clear(), ""), *tallies]), "entity", "left")
        .join(_tally(reviews.frame, "").select("entity", total="reviews"), "entity", "left")
        .with_columns(count.fill_null(0))
        .sort("place", "reviews", "locale", descending=[False, True, False])
        .with_columns(skipped=pl.when(pl.col("place").is_first_distinct()).then(left_out))
        .join(pl.concat([no_sections, *summaries]), _KEYS, "left", maintain_order="left")
        .select(
            "entity",
            name.alias("name"),
            "reviews",
            "locale",
            "rating",
            pl.col("skipped").fill_null(0),
            pl.col("sections").fill_null(pl.lit(_silent_sections(overall, dtype)).first()),
        )
    )
    skipped = int(frame["skipped"].sum())
    notes = list(reviews.notes)
    if skipped:
        notes.append(
            f"Left out {skipped:,} review{'s' * (skipped > 1)} in a language that is unsupported, "
            "or too rare for its product to get a summary. --locale CODE takes them all."
        )
    counts = {**reviews.counts, "other_language": skipped}
    parts = [rows.with_columns(locale=pl.lit(locale.code)) for locale, rows in languages.items()]
    texts = pl.concat(parts or [reviews.frame.clear().with_columns(locale=pl.lit(""))])
    return frame, texts, counts, notes


def _tally(frame: pl.DataFrame, code: str) -> pl.DataFrame:
    firsts = frame.select("entity", "review", "rating").filter(pl.col("review").is_first_distinct())
    rating = pl.col("rating").cast(pl.Float64).mean().round(2)
    tally = firsts.group_by("entity").agg(rating, reviews=pl.len())
    return tally.with_columns(locale=pl.lit(code))


def _silent_sections(overall: bool, dtype: pl.List) -> pl.Series:
    """For an entity with no passage at all, or with none on any aspect."""
    empty = dict.fromkeys(["positive_reviews", "negative_reviews", "verdicts", "uncovered"], 0)
    rest = {
        "note": "Nothing to quote.",
        "points": [],
        "uncovered_evidence": [],
        "verdict_evidence": [],
    }
    sides = ["any"] if overall else ["positive", "negative"]
    return pl.Series([[{"polarity": side, **empty, **rest} for side in sides]], dtype=dtype)
