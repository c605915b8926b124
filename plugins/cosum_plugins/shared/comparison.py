"""The result of comparing two entities."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any, BinaryIO, Literal

import polars as pl

from cosum import ConfigError, Pipeline, Span, installed

COMPARISON_SCHEMA = 1
Kind = Literal["a", "b", "both", "a-unsure", "b-unsure"]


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
    """A quote from a review of `entity`. `p` is Fisher's two-sided p-value for the two shares."""

    text: str
    polarity: Literal["positive", "negative"]
    entity: str
    review: str
    start: int
    end: int
    field: str | None
    a: Share
    b: Share
    p: float


@dataclass(frozen=True)
class ComparedSection:
    """Kinds "a" and "b" are differences. The "-unsure" kinds are within what chance explains."""

    kind: Kind
    title: str
    points: Sequence[ComparedPoint]


@dataclass(frozen=True, eq=False)
class Comparison:
    """`texts` is the two entities' rows of `Reviews.frame`."""

    signature: str
    locale: str
    a: Compared
    b: Compared
    sections: Sequence[ComparedSection]
    notes: Sequence[str]
    texts: pl.DataFrame = field(repr=False)

    def points(self, kind: Kind) -> list[ComparedPoint]:
        return [point for s in self.sections if s.kind == kind for point in s.points]

    def to_frame(self) -> pl.DataFrame:
        """A row for each point."""
        names = ["kind", "section", "polarity", "text", "entity", "review"]
        numbers = {
            "a_support": pl.UInt32,
            "a_share": pl.Float64,
            "b_support": pl.UInt32,
            "b_share": pl.Float64,
            "p": pl.Float64,
        }
        rows = [
            (
                s.kind,
                s.title,
                p.polarity,
                p.text,
                p.entity,
                p.review,
                p.a.support,
                p.a.share,
                p.b.support,
                p.b.share,
                p.p,
            )
            for s in self.sections
            for p in s.points
        ]
        return pl.DataFrame(rows, schema=dict.fromkeys(names, pl.String) | numbers, orient="row")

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
