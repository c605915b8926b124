"""Give back every row of the input, with a column for each point."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import ConfigError, Pipeline, ReadOptions, Recipe, Result, Reviews
from cosum_plugins.analysis.themes.codebook import shown_names
from cosum_plugins.analysis.themes.saving import write_themes
from cosum_plugins.reading.records import as_text, is_pandas
from cosum_plugins.shared.frames import citations, points_of, reviews_of
from cosum_plugins.writing.tagged import Tags
from cosum_plugins.writing.xlsx import SHEET_COLUMNS

_KINDS = {"positive": "praise", "negative": "complaint", "any": "point"}
_KIND = pl.when("request").then(pl.lit("request")).otherwise(pl.col("polarity").replace(_KINDS))
_joined = partial(pl.concat_str, separator=": ", ignore_nulls=True)


def tag(
    reviews: Any,
    *,
    plugins: Iterable[object] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    save_themes: str | Path | None = None,
    **settings: Any,
) -> Any:
    """Every row with a column for each point: 1 if it makes the point, else 0.

    A pandas or polars frame comes back as its own kind; anything else, as a polars frame.
    `reviews` and `settings` are as for `cosum.summarize`.
    """
    if isinstance(reviews, pl.LazyFrame):
        settings["save_themes"] = save_themes
        frame = tag(reviews.collect(), plugins=plugins, jobs=jobs, scheduler=scheduler, **settings)
        return frame.lazy()
    is_frame = isinstance(reviews, pl.DataFrame) or is_pandas(reviews)
    options = replace(ReadOptions.take(settings), keep_table=not is_frame)
    pipeline = Pipeline(plugins, **settings)
    loaded = pipeline.load(reviews, options)
    result = pipeline.summarize(loaded, jobs=jobs, scheduler=scheduler)
    if save_themes:
        write_themes(Path(save_themes), result, pipeline)
    if not is_frame:
        table, tags = table_and_tags(loaded, result, pipeline.recipe)
        return table.hstack(tags.columns())
    frame = reviews.to_frame() if getattr(reviews, "ndim", 2) == 1 else reviews
    above = len(frame) - loaded.counts.get("rows", len(frame))  # a survey's further header rows
    tags = _tags(result, pipeline.recipe, above, len(frame), map(str, frame.columns))
    if isinstance(frame, pl.DataFrame):
        return frame.hstack([*tags.ranked, *tags.columns()])
    import pandas as pd

    cells = {column.name: column.to_numpy() for column in (*tags.ranked, *tags.columns())}
    return pd.concat([frame, pd.DataFrame(cells, index=frame.index)], axis=1)


def table_and_tags(reviews: Reviews, result: Result, recipe: Recipe) -> tuple[pl.DataFrame, Tags]:
    if (table := reviews.table) is None:
        raise ConfigError(
            "The input plugin does not keep the table that it read, so none is tagged."
        )
    if set(table.dtypes) == {pl.String}:  # the file had no types
        table = table.with_columns(map(_as_numbers, table))
    tags = _tags(result, recipe, 0, table.height, table.columns)
    return table.hstack([*tags.ranked]), tags


def _as_numbers(cells: pl.Series) -> pl.Series:
    """Only if each is written as before, so that 007 and version 4.10 stay as they are."""
    text = cells.replace("", None)
    for kind in (pl.Int64, pl.Float64):
        numbers = text.cast(kind, strict=False)
        is_exact = as_text(numbers).equals(text) and numbers.is_finite().all()
        # A spreadsheet keeps 15 digits.
        if is_exact and text.count() and (text.str.len_bytes() <= 15).all():
            return numbers
    return cells


def _tags(
    result: Result, recipe: Recipe, first_row: int, height: int, taken: Iterable[str]
) -> Tags:
    points, taken = points_of(result), set(taken)
    points = points.with_columns(label=_label(points))
    cited = citations(points, reviews_of(result))
    cited = cited.select("point", row=pl.col("review") + first_row)
    # A theme keeps its column, and its place, in a week when no review has it.
    themes = [] if "aspects" in recipe.chosen else shown_names(recipe)
    ranked: list[pl.Series] = []
    if len(taken) + len({*themes, *points["label"]}) > SHEET_COLUMNS:
        ranked = _by_rank(points.filter(pl.col("theme").is_null()), cited, height, taken)
        points = points.drop_nulls("theme")
    labels = pl.Series([*themes, *points["label"]], dtype=pl.String).unique(maintain_order=True)
    column = pl.col("label").cast(pl.Enum(labels)).to_physical()
    cited = cited.join(points.select("point", column), "point")
    cells = cited["row"].to_numpy(), cited["label"].to_numpy()
    # As truths, since two points of one review may share a column.
    marks = csr_array((np.ones(cited.height, dtype=bool), cells), shape=(height, len(labels)))
    return Tags(_distinct(labels, taken), marks.astype(np.int8), ranked)


def _by_rank(
    points: pl.DataFrame, cited: pl.DataFrame, height: int, taken: set[str]
) -> list[pl.Series]:
    """A row is of one product, so all share "complaint 1": each has its own first there."""
    points = points.select("point", "place", kind=_KIND, text=_joined("aspect", "text"))
    points = points.with_columns(rank=pl.int_range(1, pl.len() + 1).over("place", "kind"))
    order = pl.col("kind").cast(pl.Enum([*_KINDS.values(), "request"]))
    cells = cited.join(points, "point").sort(order, "rank")
    columns = cells.partition_by("kind", "rank", as_dict=True)
    names = _distinct((f"{kind} {rank}" for kind, rank in columns), taken)
    blank = pl.repeat(None, height, dtype=pl.String, eager=True)
    return [
        blank.alias(name).scatter(own["row"], own["text"])
        for name, own in zip(names, columns.values(), strict=True)
    ]


def _label(points: pl.DataFrame) -> pl.Expr:
    """Such as "Mug: complaint: The lid leaks". A theme has one column for all products."""
    owner = pl.when(points["entity"].n_unique() > 1).then(pl.coalesce("name", "entity"))
    is_theme, found = pl.col("theme").is_not_null(), _joined(owner, "aspect", _KIND, "text")
    return pl.when(is_theme).then(_joined("aspect", "theme")).otherwise(found)


def _distinct(labels: Iterable[str], taken: set[str]) -> list[str]:
    """A file that was tagged before keeps its old columns."""
    names = []
    for label in labels:
        while label in taken:
            label += " (new)"
        taken.add(label)
        names.append(label)
    return names
