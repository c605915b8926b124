"""The reviews as the input stage hands them over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import polars as pl

REVIEW_SCHEMA = pl.Schema(
    {
        "entity": pl.String,
        "review": pl.UInt32,
        "id": pl.String,
        "field": pl.String,
        "text": pl.String,
        "rating": pl.Float32,
        "side": pl.Int8,
    }
)


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about the input. None leaves it to be recognised."""

    text_column: str | None = None
    entity_column: str | None = None
    rating_column: str | None = None
    id_column: str | None = None
    encoding: str | None = None
    more_texts: tuple[str, ...] = ()
    pros_column: str | None = None
    cons_column: str | None = None
    date_column: str | None = None
    where: str | None = None
    since: str | None = None
    until: str | None = None
    by: str | None = None
    keep_table: bool | None = None

    @classmethod
    def take(cls, keywords: dict[str, Any]) -> Self:
        """Remove the options from `keywords`, where `text_column` may be a list."""
        given = {field.name: keywords.pop(field.name, None) for field in fields(cls)}
        texts = given["text_column"]
        first, *more = (texts or [None]) if isinstance(texts, list | tuple) else [texts]
        given.update(text_column=first, more_texts=tuple(more))
        return cls(**given)


@dataclass(frozen=True)
class Reviews:
    """`frame` has a row for each non-empty text, with the columns of REVIEW_SCHEMA first.

    A review with a title or with pros and cons has several rows, which share `review` (its
    number in the input, from 0) and `id` (unique within the entity) and differ in `field`;
    otherwise `field` is null. `rating` is on a scale of 1 to 5, or null. `side` is 1 for pros,
    -1 for cons, else 0.

    `entities` names every entity in input order, also those with no text. `counts` accounts for
    the rows ("rows", "empty", "duplicates"), and `notes` are lines for the user. `names` has a
    distinct name for each entity that is known by an id. `table` is the input, if it was kept.
    """

    frame: pl.DataFrame
    entities: Sequence[str]
    counts: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    table: pl.DataFrame | None = None
