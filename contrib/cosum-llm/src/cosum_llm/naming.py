"""After the run: give each quote its point's name, and keep the points that found no room."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import polars as pl

from cosum import Result

EXAMPLES = 5


@dataclass(frozen=True, eq=False)
class NamedResult(Result):
    """--save-themes also writes `spare_points`, as next week they may be the largest."""

    spare_points: Sequence[Mapping[str, Any]] = ()


def named(result: Result, labels: pl.DataFrame) -> Result:
    """`labels` are those of `labels.labelled`, for all products."""
    quotable = labels.filter("quotable").with_columns(key=_key("id", "field", "start"))
    by_entity = quotable.partition_by("entity", as_dict=True)
    rows = [
        _with_names(row, by_entity.get((row["entity"].item(),), quotable.clear()))
        for row in result.frame.iter_slices(1)
    ]
    parts = {field.name: getattr(result, field.name) for field in fields(result)}
    parts |= {"frame": pl.concat(rows, rechunk=True), "spare_points": _spare(result, labels)}
    return NamedResult(**parts)


def _key(*span: str | pl.Expr) -> pl.Expr:
    return pl.concat_str(*span, separator="\0", ignore_nulls=True)


def _with_names(entity: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    sections = entity["sections"].explode(empty_as_null=False)
    shown = sections.struct.field("points").explode(empty_as_null=False).struct.unnest()
    name = pl.col("name")
    is_taken = name.is_in(shown["theme"].drop_nulls().to_list())
    names = labels.select(pl.when(is_taken).then(name + " (new)").otherwise(name)).to_series()
    key = _key(*(pl.field(part) for part in ("review", "field", "start") if part in shown.columns))
    given = key.replace_strict(labels["key"], names, default=None, return_dtype=pl.String)
    point = pl.element().struct.with_fields(theme=pl.field("theme").fill_null(given))
    points = sections.struct.field("points").list.eval(point)
    renamed = sections.struct.unnest().with_columns(points).to_struct("sections")
    return entity.with_columns(renamed.implode())


def _spare(result: Result, labels: pl.DataFrame) -> list[dict[str, Any]]:
    """The points of two reviews or more whose passages are mostly under no point that is shown."""
    cited = result.to_frame(evidence=True)
    span = [part for part in ("field", "start") if part in cited.columns]
    is_cited = _key("entity", "id", *span).is_in(
        cited.select(_key("entity", "review", *span)).to_series().implode()
    )
    points = (
        labels.with_columns(is_cited=is_cited)
        .sort("entity", "locale", "rank", maintain_order=True)
        .group_by("entity", "locale", "name", side="sign", maintain_order=True)
        .agg(
            examples=pl.col("text").unique(maintain_order=True).head(EXAMPLES),
            is_spare=(pl.n_unique("id") > 1) & (pl.mean("is_cited") < 0.5),
        )
    )
    return points.filter("is_spare").drop("is_spare").to_dicts()
