"""The reviews behind a point, cut to size, with its passages marked."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

import polars as pl

from cosum import Point, Span
from cosum_plugins.shared.comparison import ComparedPoint

FEWEST_REVIEWS, MOST_REVIEWS = 3, 50
LEAST_CONTEXT, MOST_CONTEXT = 50, 200
PASSAGES_PER_FIELD = 3
LONGEST_PASSAGE = 1_000
_BREAK = re.compile(r"\s*(?:(?:<br\s*/?>|[\r\n])\s*)+", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_CUT = "[…]"


class Excerpt(NamedTuple):
    """`fields` pairs each field's name with its text in pieces: plain and marked in turns."""

    review: str
    group: str | None
    facts: list[str]
    fields: list[tuple[str | None, list[str]]]


class _Text(NamedTuple):
    field: str | None
    text: str
    rating: str | None
    day: date | None
    group: str | None


def evidence_cap(supports: pl.Series, room: int) -> int:
    """The most reviews a point can show if all points together show `room`, within the bounds."""
    caps = range(MOST_REVIEWS, FEWEST_REVIEWS, -1)
    fitting = (cap for cap in caps if supports.clip(upper_bound=cap).sum() <= room)
    return next(fitting, FEWEST_REVIEWS)


def context_size(supports: pl.Series, cap: int, room: int) -> int:
    """Where even the fewest reviews do not fit the room, each is cut shorter."""
    shown = max(int(supports.clip(upper_bound=cap).sum()), room)
    return max(MOST_CONTEXT * room // shown, LEAST_CONTEXT)


class Excerpts:
    def __init__(self, texts: pl.DataFrame, cap: int, context: int) -> None:
        self.cap, self.context = cap, context
        stars = pl.format("{} ★", _number("rating"))
        score = [pl.format("{} out of 10", _number("score"))] if "score" in texts.columns else []
        day, group = (pl.col(c) if c in texts.columns else pl.lit(None) for c in ("day", "group"))
        self._texts = texts.select(
            "id", "field", "text", rating=pl.coalesce(*score, stars), day=day, group=group
        )
        self._by_period = "latest" in texts.columns
        rows = texts.select("entity").with_row_index().group_by("entity").agg("index")
        self._rows = dict(zip(rows["entity"], rows["index"], strict=True))
        self._entity: str | None = None
        self._reviews: dict[str, list[_Text]] = {}

    def of(
        self,
        entity: str,
        evidence: Sequence[Span],
        quote: Point | ComparedPoint | None = None,
        by_group: bool = False,
    ) -> Iterator[Excerpt]:
        """The quote's own review, then the others: the latest first, or as in the input.

        With `by_group` the cap holds for each group, so that none is left with nothing to show.
        """
        spans: dict[str, list[Span]] = defaultdict(list)
        own = [Span(quote.review, quote.start, quote.end, quote.field)] if quote else []
        for span in dict.fromkeys([*own, *evidence]):
            spans[span.review].append(span)
        reviews, order = self._reviews_of(entity), list(spans)
        rest = sorted(order[len(own) :], key=lambda r: reviews[r][0].day or date.min, reverse=True)
        shown: Counter[str | None] = Counter()
        for review in order[: len(own)] + rest:
            first = reviews[review][0]
            shown[key := first.group if by_group else None] += 1
            if shown[key] <= self.cap:
                fields = [
                    (field, self._pieces(text, [s for s in spans[review] if s.field == field]))
                    for field, text, *_ in reviews[review]
                ]
                group = None if self._by_period else first.group  # the day says more
                facts = [str(fact) for fact in (first.rating, first.day, group) if fact]
                yield Excerpt(review, first.group, facts, fields)

    def _reviews_of(self, entity: str) -> dict[str, list[_Text]]:
        """Only one entity's texts are held as Python strings at a time."""
        if entity != self._entity:
            self._entity, self._reviews = entity, defaultdict(list)
            for review, *row in self._texts[self._rows[entity]].iter_rows():
                self._reviews[review].append(_Text(*row))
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
