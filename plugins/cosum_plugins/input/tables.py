"""The default input stage."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from cosum import REVIEW_SCHEMA, InputError, ReadOptions, Reviews, hookimpl


@dataclass
class Tables:
    """Read files, frames, records or strings, and recognise their columns."""

    @hookimpl
    def cosum_load(self, source: Any, options: ReadOptions) -> Reviews:
        table = _table(source)

        def column(given: str | None, *names: str) -> pl.Expr:
            return next((pl.col(n) for n in (given, *names) if n in table.columns), pl.lit(None))

        rows = table.with_row_index("review").select(
            entity=column(options.entity_column, "entity", "product", "produkt")
            .cast(pl.String)
            .fill_null("reviews"),
            review="review",
            id=column(options.id_column, "id").cast(pl.String).fill_null(pl.col("review") + 1),
            field=pl.lit(None),
            text=column(options.text_column, "text"),
            rating=column(options.rating_column, "rating", "stars", "hodnocení"),
            side=pl.lit(0),
        )
        rows = rows.cast(REVIEW_SCHEMA)
        frame = rows.filter(pl.col("text").str.contains(r"\S"))
        if frame.is_empty():
            raise InputError("The input holds no reviews.")
        counts = {"rows": rows.height, "empty": rows.height - frame.height, "duplicates": 0}
        return Reviews(frame, rows["entity"].unique(maintain_order=True).to_list(), counts)


def _table(source: Any) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        return source
    items = [source] if isinstance(source, str | Path) else list(source)
    if not isinstance(source, str) and all(isinstance(item, str) for item in items):
        return pl.DataFrame({"text": items})
    if all(isinstance(item, dict) for item in items):
        return pl.DataFrame(items, infer_schema_length=None)
    return pl.concat([_file(item) for item in items], how="diagonal_relaxed")


def _file(item: Any) -> pl.DataFrame:
    if hasattr(item, "read"):
        return pl.DataFrame({"text": item.read().decode().splitlines()})
    if ".json" in str(item):
        return pl.read_ndjson(item, infer_schema_length=1000)
    if ".csv" in str(item):
        return pl.read_csv(item, infer_schema=False)
    return pl.DataFrame({"text": Path(item).read_text("utf-8").splitlines()})
