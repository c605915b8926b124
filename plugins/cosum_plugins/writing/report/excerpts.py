"""The reviews behind a point, cut to size, with its passages marked."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import polars as pl

from cosum import Point, Span
from cosum_plugins.shared.comparison import ComparedPoint

FEWEST_REVIEWS, MOST_REVIEWS = 3, 50
PASSAGES_PER_FIELD = 3
LONGEST_PASSAGE = 1_000
_BREAK = re.compile(r"\s*(?:(?:<br\s*/?>|[\r\n])\s*)+", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_CUT = "[…]"


class Excerpt(NamedTuple):
    """`fields` pairs each field's name with its text in pieces: plain and marked in turns."""

    review: str
    rating: str | None
    fields: list[tuple[str | None, list[str]]]


def evidence_cap(supports: pl.Series, room: int) -> int:
    """The most reviews a point can show if all points together show `room`, within the bounds."""
    caps = range(MOST_REVIEWS, FEWEST_REVIEWS, -1)
    fitting = (cap for cap in caps if supports.clip(upper_bound=cap).sum() <= room)
    return next(fitting, FEWEST_REVIEWS)


class Excerpts:
    def __init__(self, texts: pl.DataFrame, cap: int, context: int) -> None:
        self.cap, self.context = cap, context
        stars = pl.format("{} ★", _number("rating"))
        score = [pl.format("{} out of 10", _number("score"))] if "score" in texts.columns else []
        self._texts = texts.select("id", "field", "text", rating=pl.coalesce(*score, stars))
        rows = texts.select("entity").with_row_index().group_by("entity").agg("index")
        self._rows = dict(zip(rows["entity"], rows["index"], strict=True))
        self._entity: str | None = None
        self._reviews: dict[str, list[tuple[str | None, str, str | None]]] = {}

    def of(
        self, entity: str, evidence: Sequence[Span], quote: Point | ComparedPoint | None
    ) -> Iterator[Excerpt]:
        """The quote's own review, then the others in the order of the input."""
        spans: dict[str, list[Span]] = defaultdict(list)
        own = [Span(quote.review, quote.start, quote.end, quote.field)] if quote else []
        for span in dict.fromkeys([*own, *evidence]):
            spans[span.review].append(span)
        for review, marks in islice(spans.items(), self.cap):
            rows = self._reviews_of(entity)[review]
            fields = [
                (field, self._pieces(text, [s for s in marks if s.field == field]))
                for field, text, _ in rows
            ]
            yield Excerpt(review, rows[0][2], fields)

    def _reviews_of(self, entity: str) -> dict[str, list[tuple[str | None, str, str | None]]]:
        """Only one entity's texts are held as Python strings at a time."""
        if entity != self._entity:
            self._entity, self._reviews = entity, defaultdict(list)
            for review, field, text, rating in self._texts[self._rows[entity]].iter_rows():
                self._reviews[review].append((field, text, rating))
        return self._reviews

    def _pieces(self, text: str, spans: list[Span]) -> list[str]:
        pieces, done = [], 0
        for span in sorted(spans[:PASSAGES_PER_FIELD], key=lambda s: s.start):
            pieces.append(_shorten(text, done, span.start, self.context * bool(done), self.context))
            pieces.append(_shorten(text, span.start, span.end, LONGEST_PASSAGE, 0))
            done = span.end
        return [*pieces, _shorten(text, done, len(text), self.context, 0)]


def _number(column: str) -> pl.Expr:
    return pl.col(column).round(1).cast(pl.String).str.strip_suffix(".0")


def _shorten(text: str, start: int, end: int, head: int, tail: int) -> str:
    """Keep about `head` and `tail` characters of text[start:end], cutting between words."""
    if end - start <= head + tail + len(_CUT):
        return _readable(text[start:end])
    first = text[start : start + head].rsplit(" ", 1)[0]
    last = text[end - tail : end].split(" ", 1)[-1]
    return _readable(f"{first} {_CUT} {last}")


def _readable(text: str) -> str:
    """Line breaks and entities read as the reviewer typed them; all other markup is shown."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _BREAK.sub("\n", text))
