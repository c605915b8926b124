"""A summary: one nested frame in the shape of the JSON contract, and typed views of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import polars as pl

from cosum.errors import suggest

SCHEMA_VERSION = 1
SIDE_NAMES = {1: "positive", -1: "negative", 0: "any"}


def span_fields(fields: bool) -> dict[str, pl.DataType]:
    """How a passage is cited. `field` is there only when several columns hold text."""
    span = {"review": pl.String(), "start": pl.UInt32(), "end": pl.UInt32()}
    return span | {"field": pl.String()} if fields else span


def sections_type(fields: bool) -> pl.List:
    span = span_fields(fields)
    spans, count = pl.List(pl.Struct(span)), pl.UInt32()
    point = {"text": pl.String(), **span, "support": count, "theme": pl.String()}
    section = {
        "polarity": pl.String(),
        "aspect": pl.String(),
        **dict.fromkeys(["positive_reviews", "negative_reviews", "verdicts"], count),
        "note": pl.String(),
        "points": pl.List(pl.Struct(point | {"request": pl.Boolean(), "evidence": spans})),
        "uncovered": count,
        "uncovered_evidence": spans,
    }
    return pl.List(pl.Struct(section))


@dataclass(frozen=True, slots=True)
class Span:
    """A passage of a review, in code points of the text as given."""

    review: str
    start: int
    end: int
    field: str | None = None


@dataclass(frozen=True, slots=True)
class Point:
    """A quote, and the passages that make the same point. `support` counts their reviews."""

    text: str
    review: str
    start: int
    end: int
    support: int
    evidence: Sequence[Span] = field(repr=False)
    theme: str | None = None
    request: bool = False
    field: str | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """The two counts are the reviews with any praise or complaint on the aspect, or at all."""

    polarity: Literal["positive", "negative", "any"]
    aspect: str | None
    positive_reviews: int
    negative_reviews: int
    note: str | None
    points: Sequence[Point]
    verdicts: int = 0
    uncovered: int = 0
    uncovered_evidence: Sequence[Span] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class EntitySummary:
    """One entity in one language. `skipped` counts its reviews left out for their language."""

    entity: str
    reviews: int
    locale: str | None
    rating: float | None
    skipped: int
    sections: Sequence[Section]
    name: str | None = None

    def points(self, polarity: str) -> list[Point]:
        """The points of one side, over all aspects."""
        return [p for s in self.sections if s.polarity == polarity for p in s.points]

    @property
    def praise(self) -> list[Point]:
        return self.points("positive")

    @property
    def complaints(self) -> list[Point]:
        return self.points("negative")


def _entity(row: dict[str, Any]) -> EntitySummary:
    for section in row["sections"]:
        for point in section["points"]:
            point["evidence"] = [Span(**span) for span in point["evidence"]]
        section["uncovered_evidence"] = [Span(**span) for span in section["uncovered_evidence"]]
        section["points"] = [Point(**point) for point in section["points"]]
    row["sections"] = [Section(**section) for section in row["sections"]]
    return EntitySummary(**row)


@dataclass(frozen=True, eq=False)
class Result:
    """`frame` has a row for each entity and language; `texts` is the summarized `Reviews.frame`."""

    signature: str
    frame: pl.DataFrame = field(repr=False)
    texts: pl.DataFrame = field(repr=False)
    counts: Mapping[str, int]
    notes: Sequence[str]
    _render: Callable[["Result", str, Mapping[str, Any]], bytes] = field(repr=False)

    def __len__(self) -> int:
        return self.frame.height

    def __iter__(self) -> Iterator[EntitySummary]:
        """The entities one by one, without holding them all as objects."""
        return map(_entity, self.frame.iter_rows(named=True, buffer_size=16))

    def __getitem__(self, entity: str) -> EntitySummary:
        """The entity with this id or name, in its main language."""
        rows = pl.concat(self.frame.filter(pl.col(key) == entity) for key in ("entity", "name"))
        if rows.is_empty():
            raise KeyError(f"No entity '{entity}'. {suggest(str(entity), self.frame['entity'])}")
        return _entity(rows.row(0, named=True))

    @cached_property
    def entities(self) -> list[EntitySummary]:
        return list(self)

    def to_frame(self, evidence: bool = False) -> pl.DataFrame:
        """A row for each point or, with `evidence`, for each passage that backs one."""
        entity = ["entity", "name"] if self.frame["name"].count() else ["entity"]
        frame = self.frame.select(*entity, "locale", "reviews", "sections")
        frame = frame.explode("sections", empty_as_null=False).unnest("sections")
        frame = frame.select(*entity, "locale", "reviews", "aspect", "polarity", "points")
        frame = frame.explode("points", empty_as_null=False).unnest("points")
        if not evidence:
            return frame.select(pl.exclude("evidence", "name"), *entity[1:])
        frame = frame.select(*entity, "locale", "aspect", "polarity", "evidence", point="text")
        frame = frame.explode("evidence", empty_as_null=False).unnest("evidence")
        keys = [key for key in ("entity", "review", "field") if key in frame.columns]
        texts = self.texts.select("entity", "field", review="id", passage="text")
        passage = pl.col("passage").str.slice("start", pl.col("end") - pl.col("start"))
        frame = frame.join(texts.select(*keys, "passage"), keys, "left", maintain_order="left")
        return frame.with_columns(passage).select(pl.exclude("name"), *entity[1:])

    def render(self, format: str = "text", **options: Any) -> bytes:
        """The result as a format plugin writes it."""
        return self._render(self, format, options)

    def __str__(self) -> str:
        return self.render().decode()

    def _repr_html_(self) -> str:
        return self.render("html", embed=True).decode()
