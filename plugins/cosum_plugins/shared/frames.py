"""A result's nested frame as flat tables, and back."""

from collections.abc import Iterable
from dataclasses import replace

import polars as pl

from cosum import Result
from cosum_plugins.shared.meter import tracked

GROUP_PREFIX = "by "
POINTS_AT_ONCE = 10_000
_ENTITY = ("entity", "name", "locale", "reviews")
_FIGURES = ("rating", "impact", "score", "score_impact", "change")


def sections_of(result: Result) -> pl.DataFrame:
    """A row for each section, numbered in `section`. `place` is its row of `result.frame`."""
    entities = result.frame.select(*_ENTITY, "sections").with_row_index("place")
    sections = entities.explode("sections", empty_as_null=False).unnest("sections")
    return sections.with_row_index("section")


def points_of(result: Result) -> pl.DataFrame:
    """A row for each point, numbered in `point`, with the keys of its entity and section."""
    sections = sections_of(result).select(
        "place", "section", *_ENTITY, "aspect", "polarity", "points"
    )
    return sections.explode("points", empty_as_null=False).unnest("points").with_row_index("point")


def nested(result: Result, sections: pl.DataFrame, points: pl.DataFrame) -> pl.DataFrame:
    """`result.frame` from rows of `sections_of` and `points_of`, with the points' new keys."""
    outer = ("point", "place", "section", *_ENTITY, "aspect", "polarity")
    point = pl.struct(pl.exclude(*outer, "evidence"), "evidence")
    section = pl.struct(pl.exclude(*outer[:-2], "points"), pl.col("points").fill_null([]))
    # In parts, as every step copies the evidence.
    step = max(POINTS_AT_ONCE * len(result) // max(points.height, 1), 1)
    parts = []
    for start in range(0, max(len(result), 1), step):
        is_own = pl.col("place").is_between(start, start + step, closed="left")
        lists = points.filter(is_own).group_by("section").agg(points=point)
        own = sections.drop("points").filter(is_own)
        own = own.join(lists, "section", "left", maintain_order="left")
        parts.append(own.group_by("place", maintain_order=True).agg(sections=section)["sections"])
    return result.frame.with_columns(pl.concat(parts))


def without_evidence(result: Result) -> Result:
    """For what shows only counts: to make an object of every span takes most of the time."""

    def emptied(*names: str) -> list[pl.Expr]:
        return [pl.field(name).list.head(0) for name in names]

    points = pl.field("points").list.eval(pl.element().struct.with_fields(emptied("evidence")))
    section = pl.element().struct.with_fields(
        points, *emptied("uncovered_evidence", "verdict_evidence")
    )
    return replace(result, frame=result.frame.with_columns(pl.col("sections").list.eval(section)))


def reviews_of(result: Result) -> pl.DataFrame:
    """A row for each summarized review, with the `place` of its entity and language."""
    places = result.frame.select("entity", "locale").with_row_index("place")
    keys = ["entity", "locale"]
    firsts = result.texts.lazy().drop("text", "field").filter(pl.col("review").is_first_distinct())
    return firsts.join(places.lazy(), keys, maintain_order="left").drop(keys).collect()


def citations(points: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """For each `point`, the rows of `reviews_of` that back it, without their `id`."""
    ids = pl.col("evidence").list.eval(pl.element().struct.field("review"))
    rows, parts = reviews.select("place", "id").with_row_index("row"), []
    # In parts, as joining on strings takes several times their size.
    for part in list(points.iter_slices(POINTS_AT_ONCE)) or [points]:
        cited = part.select("point", "place", id=ids).explode("id", empty_as_null=False)
        own = rows.filter(pl.col("place").is_in(part["place"].unique().implode()))
        cited = cited.join(own, ["place", "id"], maintain_order="left")
        parts.append(cited.select("point", "row").unique(maintain_order=True))
    cited = pl.concat(parts)
    return reviews.drop("id")[cited["row"]].with_columns(cited["point"])


def spans_of(rows: pl.DataFrame) -> pl.DataFrame:
    """A row for each span of `evidence`, with its review's `id`."""
    spans = rows.explode("evidence", empty_as_null=False)
    return spans.with_columns(id=pl.col("evidence").struct.field("review"))


def to_frame(result: Result, evidence: bool, uncovered: bool) -> pl.DataFrame:
    """The work of `Result.to_frame`."""
    points = points_of(result)
    name = filled(result.frame, "name")
    if evidence or uncovered:
        left = sections_of(result).with_columns(evidence="uncovered_evidence")
        parts = [points] * evidence + [left.drop("points")] * uncovered
        return _passages(result, pl.concat([points.clear(), *parts], how="diagonal"), name)
    field = ["field"] if "field" in points.columns else []
    keys = ["entity", "locale", "reviews", "aspect", "polarity", "text", "review", "start", "end"]
    frame = points.select(*keys, *field, "support", "theme", "request", *filled(points, *_FIGURES))
    frame = frame.hstack(
        [sections_of(result)["uncovered"].gather(points["section"]), *points.select(name)]
    )
    if not filled(points, "by"):
        return frame
    wide = by_group(result).pivot("group", index="point", values="support").drop("point")
    names = in_natural_order(pl.Series(wide.columns))
    return frame.hstack(wide[names].rename(lambda group: GROUP_PREFIX + group))


def verdict_passages(result: Result) -> pl.DataFrame:
    """A row for each passage that gives a verdict and no reason."""
    bare = sections_of(result).with_columns(evidence="verdict_evidence", text=None)
    return _passages(result, bare, filled(result.frame, "name")).drop("point")


def by_group(result: Result) -> pl.DataFrame:
    """A row for each point and `group`, with the group's `reviews` and the `support` among them."""
    points = points_of(result).drop("evidence")
    groups = result.frame["groups"].gather(points["place"])
    return (
        points.with_columns(
            group=groups.map.keys(), reviews=groups.map.values(), support=pl.col("by").map.values()
        )
        .drop("by")
        .explode("group", "reviews", "support", empty_as_null=False)
    )


def in_natural_order(groups: pl.Series) -> list[str]:
    """The distinct names, with 4.9 before 4.10."""
    names = groups.unique().sort()
    padded = names.str.replace_all(r"\d+", "0" * 20 + "$0").str.replace_all(r"0*(\d{20})", "$1")
    return pl.select(pl.lit(names).sort_by(padded, maintain_order=True)).to_series().to_list()


def tracked_slices(frame: pl.DataFrame, rows: int) -> Iterable[pl.DataFrame]:
    """So many `rows` at a time, as the rest of the work that the meter follows."""
    slices = list(frame.iter_slices(rows))
    return tracked(slices, [*map(len, slices)])


def filled(frame: pl.DataFrame, *names: str) -> list[str]:
    """Those of the columns that are there and have a value."""
    return [name for name in names if name in frame.columns and frame[name].count()]


def _passages(result: Result, points: pl.DataFrame, name: list[str]) -> pl.DataFrame:
    frame = points.select(
        "entity",
        *name,
        "locale",
        "aspect",
        "polarity",
        "evidence",
        *filled(points, "theme"),
        point="text",
    )
    frame = frame.explode("evidence", empty_as_null=False).unnest("evidence")
    keys = [key for key in ("entity", "review", "field") if key in frame.columns]
    group = filled(result.texts, "group")
    texts = result.texts.select("entity", "field", *group, review="id", passage="text")
    frame = frame.join(texts.select(*keys, "passage", *group), keys, "left", maintain_order="left")
    passage = pl.col("passage").str.slice("start", pl.col("end") - pl.col("start"))
    return frame.with_columns(passage).select(pl.exclude("name"), *name)
