"""The result of comparing entities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, BinaryIO, Literal, TypeVar

import polars as pl

from cosum import ConfigError, Pipeline, Span, installed

T = TypeVar("T")
COMPARISON_SCHEMA = 1
# Each entity is known by a letter: in kinds, in JSON keys and in columns.
LETTERS = "abcdefghijkl"


def lettered(values: Sequence[T]) -> dict[str, T]:
    """The entities, or a point's shares, by their letters."""
    return dict(zip(LETTERS, values, strict=False))


@dataclass(frozen=True)
class Compared:
    entity: str
    reviews: int
    rating: float | None
    name: str | None = None


@dataclass(frozen=True)
class Share:
    """One entity's reviews that make a point: their number, their share and the passages."""

    support: int
    share: float
    evidence: Sequence[Span] = field(repr=False)


@dataclass(frozen=True)
class ComparedPoint:
    """A quote from a review of `entity`. `p` is the least of Fisher's two-sided p-values."""

    text: str
    polarity: Literal["positive", "negative", "any"]
    entity: str
    review: str
    start: int
    end: int
    field: str | None
    shares: Sequence[Share]
    p: float
    theme: str | None = None

    @property
    def a(self) -> Share:
        return self.shares[0]

    @property
    def b(self) -> Share:
        return self.shares[1]


@dataclass(frozen=True)
class ComparedSection:
    """A kind that is a letter holds differences. Chance explains the "-unsure" kinds."""

    kind: str
    title: str
    points: Sequence[ComparedPoint]


def _figures(point: ComparedPoint) -> list[float]:
    return [*(figure for one in point.shares for figure in (one.support, one.share)), point.p]


@dataclass(frozen=True, eq=False)
class Comparison:
    """`texts` is the entities' rows of `Reviews.frame`."""

    signature: str
    locale: str
    entities: Sequence[Compared]
    sections: Sequence[ComparedSection]
    notes: Sequence[str]
    texts: pl.DataFrame = field(repr=False)

    @property
    def a(self) -> Compared:
        return self.entities[0]

    @property
    def b(self) -> Compared:
        return self.entities[1]

    def points(self, kind: str) -> list[ComparedPoint]:
        return [point for s in self.sections if s.kind == kind for point in s.points]

    def to_frame(self) -> pl.DataFrame:
        """A row for each point."""
        names = ["kind", "section", "polarity", "text", "entity", "review"]
        schema: dict[str, Any] = dict.fromkeys(names, pl.String)
        for letter in lettered(self.entities):
            schema |= {f"{letter}_support": pl.UInt32, f"{letter}_share": pl.Float64}
        rows = [
            (s.kind, s.title, p.polarity, p.text, p.entity, p.review, *_figures(p), p.theme)
            for s in self.sections
            for p in s.points
        ]
        schema |= {"p": pl.Float64, "theme": pl.String}
        return pl.DataFrame(rows, schema=schema, orient="row")

    def write(self, plugin: Any, stream: BinaryIO) -> None:
        """A format plugin takes part by having `write_comparison(comparison, stream)`."""
        if not hasattr(plugin, "write_comparison"):
            names = ", ".join(e.name for e in installed("format") if e.origin.startswith("cosum "))
            raise ConfigError(f"This format cannot show a comparison. Choose from: {names}.")
        plugin.write_comparison(self, stream)

    def render(self, format: str = "text", **options: Any) -> bytes:
        stream = BytesIO()
        settings = {f"format:{format}.{name}": value for name, value in options.items()}
        pipeline = Pipeline([f"format:{format}"], options=settings)
        self.write(pipeline.recipe.chosen["format"].plugin, stream)
        return stream.getvalue()

    def __str__(self) -> str:
        return self.render().decode()

    def _repr_html_(self) -> str:
        return self.render("html", embed=True).decode()
