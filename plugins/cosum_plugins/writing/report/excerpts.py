"""The reviews behind a point, cut to size, with its passages marked."""

import html
import re
from collections import defaultdict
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
_SIGN = re.compile(r"[<&\r\n]")
_CUT = "[…]"


class Excerpt(NamedTuple):
    """A field has its name, pairs of a plain and a marked piece of its text, and the rest."""

    review: str
    group: str | None
    facts: list[str]
    fields: list[tuple[str | None, list[tuple[str, str]], str]]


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
        # In the order of their entities, so that each one's texts are a slice.
        self._texts = texts.sort("entity", maintain_order=True).select(
            "id", "field", "text", rating=pl.coalesce(*score, stars), day=day, group=group
        )
        self._dated, self._grouped = "day" in texts.columns, "group" in texts.columns
        self._by_period = "latest" in texts.columns
        sizes = texts.group_by("entity").len().sort("entity")
        starts = sizes["len"].cum_sum() - sizes["len"]
        self._slices = dict(
            zip(sizes["entity"], zip(starts, sizes["len"], strict=True), strict=True)
        )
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
        own = [Span(quote.review, quote.start, quote.end, quote.field)] if quote else []
        spans: dict[str, list[Span]] = defaultdict(list)
        for span in (*own, *evidence):
            spans[span.review].append(span)
        reviews, order = self._reviews_of(entity), list(spans)
        if self._dated:
            rest = order[len(own) :]
            rest.sort(key=lambda review: reviews[review][0].day or date.min, reverse=True)
            order[len(own) :] = rest
        shown: dict[str | None, int] = defaultdict(int)
        for review in order if by_group and self._grouped else order[: self.cap]:
            first = reviews[review][0]
            shown[key := first.group if by_group else None] += 1
            if shown[key] <= self.cap:
                marked = dict.fromkeys(spans[review])
                fields = [
                    (
                        one.field,
                        *self._pieces(one.text, [s for s in marked if s.field == one.field]),
                    )
                    for one in reviews[review]
                ]
                group = None if self._by_period else first.group  # the day says more
                facts = [str(fact) for fact in (first.rating, first.day, group) if fact]
                yield Excerpt(review, first.group, facts, fields)

    def _reviews_of(self, entity: str) -> dict[str, list[_Text]]:
        """Only one entity's texts are held as Python strings at a time."""
        if entity != self._entity:
            self._entity, self._reviews = entity, defaultdict(list)
            for review, *row in self._texts.slice(*self._slices[entity]).rows():
                self._reviews[review].append(_Text(*row))
        return self._reviews

    def _pieces(self, text: str, spans: list[Span]) -> tuple[list[tuple[str, str]], str]:
        pairs, done = [], 0
        for span in sorted(spans[:PASSAGES_PER_FIELD], key=lambda s: s.start):
            before = _shorten(text, done, span.start, self.context * bool(done), self.context)
            pairs.append((before, _shorten(text, span.start, span.end, LONGEST_PASSAGE, 0)))
            done = span.end
        return pairs, _shorten(text, done, len(text), self.context, 0)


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
    if not _SIGN.search(text):
        return text
    return _ENTITY.sub(lambda match: html.unescape(match[0]), _BREAK.sub("\n", text))
