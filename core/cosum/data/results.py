"""A summary: one nested frame in the shape of the JSON contract, and typed views of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import polars as pl

from cosum.errors import suggest

SCHEMA_VERSION = 1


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
    rating: float | None = None
    impact: float | None = None
    score: float | None = None
    score_impact: float | None = None
    by: Mapping[str, int] | None = None
    change: Literal["new", "rising", "falling"] | None = None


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
    verdict_evidence: Sequence[Span] = field(default=(), repr=False)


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
    score: float | None = None
    groups: Mapping[str, int] | None = None
    latest: str | None = None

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
        cited = [(point, "evidence") for point in section["points"]]
        for one, key in (*cited, (section, "uncovered_evidence"), (section, "verdict_evidence")):
            one[key] = [Span(**span) for span in one[key]]
        section["points"] = [Point(**point) for point in section["points"]]
    return EntitySummary(sections=[Section(**section) for section in row.pop("sections")], **row)


@dataclass(frozen=True, eq=False)
class Result:
    """`frame` has a row for each entity and language; `texts`, for each summarized text."""

    signature: str
    frame: pl.DataFrame = field(repr=False)
    texts: pl.DataFrame = field(repr=False)
    counts: Mapping[str, int]
    notes: Sequence[str]
    _render: Callable[["Result", str, Mapping[str, Any]], bytes] = field(repr=False)
    _tabulate: Callable[["Result", bool, bool], pl.DataFrame] = field(repr=False)
    order: str = "support"

    def __len__(self) -> int:
        return self.frame.height

    def __iter__(self) -> Iterator[EntitySummary]:
        return map(_entity, self.frame.iter_rows(named=True, buffer_size=16))  # few held at a time

    def __getitem__(self, entity: str) -> EntitySummary:
        """The entity with this id or name, in its main language."""
        if (row := self._rows.get(str(entity))) is None:
            raise KeyError(f"No entity '{entity}'. {suggest(str(entity), self.frame['entity'])}")
        return _entity(self.frame.row(row, named=True))

    @cached_property
    def _rows(self) -> dict[str, int]:
        """An id goes before a name, and an entity's first row before its others."""
        keys = [*enumerate(self.frame["entity"]), *enumerate(self.frame["name"])]
        return {key: row for row, key in reversed(keys)}

    @cached_property
    def entities(self) -> list[EntitySummary]:
        return list(self)

    def to_frame(self, evidence: bool = False, uncovered: bool = False) -> pl.DataFrame:
        """A row for each point; or for each passage that is `evidence`, `uncovered`, or both."""
        return self._tabulate(self, evidence, uncovered)

    def render(self, format: str = "text", **options: Any) -> bytes:
        """The result as a format plugin writes it."""
        return self._render(self, format, options)

    def __str__(self) -> str:
        return self.render().decode()

    def _repr_html_(self) -> str:
        return self.render("html", embed=True).decode()
