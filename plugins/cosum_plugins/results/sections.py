"""A batch's picks, as each entity's sections in the shape of the JSON."""

import numpy as np
import polars as pl

from cosum import Ints, Passages, Picked, Recipe
from cosum_plugins.results.schema import SIDE_NAMES, section_fields, sections_type, span_fields
from cosum_plugins.shared.text.quotes import as_quotes

_SECTION = ["place", "column", "side"]


def _table(entries: list[tuple[int, int, Ints]], passages: pl.DataFrame) -> pl.DataFrame:
    columns, sides, rows = zip(*entries, (0, 0, np.arange(0)), strict=True)
    column, side = np.repeat([columns, sides], [*map(len, rows)], axis=1)
    return passages[np.concatenate(rows)].with_columns(column=column, side=side)


def nest(picked: Picked, passages: Passages, recipe: Recipe, fields: bool) -> pl.DataFrame:
    spans = passages.frame.select("row", "field", "start", "end", number="review", review="id")
    spans, span = spans.with_columns(place=passages.entity), span_fields(fields)

    def cite(table: pl.DataFrame, keys: list[str], count: str, evidence: str) -> pl.DataFrame:
        groups = table.sort("number", "row", "start").group_by(keys)
        return groups.agg(pl.n_unique("number").alias(count), pl.struct(*span).alias(evidence))

    backed = np.concatenate([np.arange(0), *picked.backed])
    evidence = _table(picked.evidence, spans).with_columns(point=backed)
    points = _table(picked.quotes, spans.with_row_index("quote"))
    quotes = points["quote"].to_numpy()
    points = points.hstack(cite(evidence, ["point"], "support", "evidence").sort("point"))
    themes, requests = pl.Series(picked.themes, dtype=pl.String), passages.marks["request"]
    texts = as_quotes(passages.texts.gather(quotes))
    points = points.with_columns(texts, theme=themes, request=requests[quotes])
    if recipe.by_support:
        is_theme = pl.col("theme").is_not_null()
        points = points.sort(is_theme, "support", descending=True, maintain_order=True)
    point = pl.struct("text", *span, "support", "theme", "request", "evidence")
    sections = _sections(picked, passages, recipe.overall)
    for found in (
        points.group_by(_SECTION).agg(points=point),
        cite(_table(picked.uncovered, spans), _SECTION, "uncovered", "uncovered_evidence"),
        cite(_table(picked.verdicts, spans), _SECTION, "verdicts", "verdict_evidence"),
    ):
        sections = sections.join(found, _SECTION, "left", maintain_order="left")
    is_empty = pl.col("points").is_null()
    return (
        sections.filter(~is_empty | (pl.col("side") != 0) | recipe.overall)
        .with_columns(pl.col(pl.UInt32).fill_null(0))
        .with_columns(pl.col("points", "^.*_evidence$").fill_null([]), note=_why(is_empty))
        .group_by("entity", maintain_order=True)
        .agg(sections=pl.struct(*section_fields(fields)))
        .cast({"sections": sections_type(fields)})
    )


def _sections(picked: Picked, passages: Passages, overall: bool) -> pl.DataFrame:
    """In order: an entity's most discussed aspect first, unless all aspects are listed."""
    aspects, keys = passages.aspects, _SECTION[:2]
    names = pl.DataFrame({"aspect": aspects.names if aspects else [None]}, {"aspect": pl.String})
    discussed = picked.discussed or [(0, 0, np.arange(0))]
    counts = pl.concat(_counts(passages, column, rows) for column, _, rows in discussed)
    entities = passages.frame.select(pl.col("entity").unique(maintain_order=True))
    if aspects and aspects.keep_empty:
        places = pl.DataFrame({"place": np.arange(entities.height)})
        every = places.join(pl.DataFrame({"column": np.arange(names.height)}), how="cross")
        counts = every.join(counts, keys, "left").with_columns(len=0)
    counts = counts.sort("place", "len", "column", descending=[False, True, False])
    counts = counts.hstack(entities[counts["place"]]).hstack(names[counts["column"]])
    sides = pl.DataFrame({"side": [*SIDE_NAMES], "polarity": [*SIDE_NAMES.values()]})
    return counts.join(sides[2 * overall :], how="cross", maintain_order="left_right")


def _counts(passages: Passages, column: int, rows: Ints) -> pl.DataFrame:
    """For each entity: its reviews among `rows`, and those with praise and with complaints."""
    firsts, polarity = np.diff(passages.review[rows], prepend=-1).nonzero()[0], passages.polarity
    reviews = {
        "place": passages.entity[rows[firsts]],
        "positive_reviews": np.maximum.reduceat(polarity[rows], firsts) > 0,
        "negative_reviews": np.minimum.reduceat(polarity[rows], firsts) < 0,
    }
    counts = pl.DataFrame(reviews).group_by("place").agg(pl.all().sum(), pl.len())
    return counts.with_columns(column=pl.lit(column, pl.Int64))


def _why(is_empty: pl.Expr) -> pl.Expr:
    said = pl.when(pl.col("side") > 0).then("positive_reviews").otherwise("negative_reviews") > 0
    clear = pl.when(said).then(pl.lit("clear ")).otherwise(pl.lit(""))
    what = pl.col("polarity").replace({"positive": "praise", "negative": "complaints"})
    note = pl.when(pl.col("side") == 0).then(pl.lit("Nothing to quote."))
    return pl.when(is_empty).then(note.otherwise(pl.format("No {}{} found.", clear, what)))
