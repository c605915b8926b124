"""Turn stars, however they are written, into numbers from 1 to 5."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import polars as pl

from cosum_plugins.reading.names import STATED_SCALE, listed, mentions, normalize
from cosum_plugins.shared.wording import plural

SCALES = (5, 10, 50, 100)
# The scale is the smallest that holds this share, so that one slip does not halve all the rest.
WITHIN_SCALE = 0.9
_LONGEST = 40
_NUMBER = r"\d+(?:[.,]\d+)?(?:e[+-]?\d{1,2})?"
_RATING = re.compile(rf"\D*?(-?{_NUMBER})(?:\s*(%)|\D+?({_NUMBER}))?\D*")
# Among this many ratings, each end of a scale turns up.
ENOUGH_TO_TELL = 30
_FIRST_STEP = re.compile(r"\b1 ?[=(:-] ?([^\d,;)]+)")


def parse(cell: str) -> tuple[float, float | None] | None:
    """The value, and the top of the scale if the cell says it: 4,5 or 8/10 or 80% or ★★★★☆."""
    if len(cell) > _LONGEST or cell.startswith("#"):  # #DIV/0!
        return None
    cell = unicodedata.normalize("NFKC", cell).strip().lower().replace("\ufe0f", "")
    if cell and not cell.strip("★⭐*☆ "):
        return sum(map(cell.count, "★⭐*")), None
    for answer, stars in (("yes", 5), ("no", 1)):
        if normalize(cell) in listed(answer):
            return stars, 5
    if (place := listed("star_words").get(normalize(cell))) is not None:
        return place + 1, 5
    if not (found := _RATING.fullmatch(cell)):
        return None
    value = float(found[1].replace(",", "."))
    if not found[3]:
        return value, 100 if found[2] else None
    # Some languages name the top first: "5 颗星，最多 5 颗星", "5つ星のうち4.0".
    value, top = sorted([value, float(found[3].replace(",", "."))])
    return (value, top) if top in (*SCALES, 4, 6, 7, 20) else None


def looks_like_ratings(cells: Sequence[str]) -> bool:
    distinct = {cell: parse(cell) is not None for cell in set(cells)}
    return sum(distinct[cell] for cell in cells) * 2 >= len(cells)


class _Scale(NamedTuple):
    """`low` is None where nobody says whether there is a 0."""

    low: int | None
    top: int
    best_first: bool = False

    def stars(self, value: float) -> float | None:
        # A bare 0 among five stars is how many sites write "not rated".
        if not (self.low or 0) <= value <= self.top or (value, self.low, self.top) == (0, None, 5):
            return None
        if self.best_first:
            value = (self.low or 0) + self.top - value
        if self.low is None or (self.top in SCALES and self.low >= 0):  # 8 of 10 are 4 of 5
            return max(1.0, 5 * value / self.top)
        return 1 + 4 * (value - self.low) / (self.top - self.low)

    def __str__(self) -> str:
        span = f"out of {self.top}" if self.low is None else f"from {self.low} to {self.top}"
        return span + ", the lowest being the best" * self.best_first


class Ratings(NamedTuple):
    """Each cell's `stars` and, if it is out of 10, its own `score`; and what was assumed."""

    stars: pl.Series
    score: pl.Series
    notes: list[str]


def read_ratings(cells: pl.Series, header: str) -> Ratings:
    tally = dict(cells.drop_nulls().rename("cell").value_counts().sort("cell").iter_rows())
    parsed = {cell: found for cell in tally if (found := parse(cell))}
    bare = [(value, tally[cell]) for cell, (value, top) in parsed.items() if top is None]
    if (scale := _stated_scale(header) or _likely_scale(bare, header)) is None:
        note = f"Ignored '{header}': its values are not ratings out of 5, 10, 50 or 100."
        unrated = pl.repeat(None, len(cells), dtype=pl.Float32, eager=True)
        return Ratings(unrated, unrated, [note])
    stars, scores = {}, {}
    for cell, (value, top) in parsed.items():
        own = scale if top is None else _Scale(0 if top in SCALES else None, int(top))
        if (found_stars := own.stars(value)) is not None:
            stars[cell] = found_stars
            if own.top == 10 and not own.best_first:
                scores[cell] = value
    is_plain = scale.top == 5 and not scale.best_first
    notes = [] if is_plain else [f"Read '{header}' as ratings {scale}."]
    if unread := [cell for cell in tally if cell not in stars]:
        number = plural(sum(tally[cell] for cell in unread), "review")
        notes.append(f"Left {number} unrated: '{header}' has values such as '{unread[0][:40]}'.")
    convert = partial(cells.replace_strict, default=None, return_dtype=pl.Float32)
    return Ratings(convert(stars), convert(scores), notes)


def _stated_scale(header: str) -> _Scale | None:
    if not (stated := STATED_SCALE.search(header.replace("_", " "))):
        return None
    low, top = int(stated["low"]) if stated["low"] else None, int(stated["top"] or stated["over"])
    first = _FIRST_STEP.search(header)
    best_first = first is not None and normalize(first[1]).startswith((*listed("best"),))
    return _Scale(1 if best_first else low, top, best_first)


def _likely_scale(values: Sequence[tuple[float, int]], header: str) -> _Scale | None:
    (lowest, _), (highest, _) = min(values, default=(1, 0)), max(values, default=(5, 0))
    if highest <= 1 and mentions(header, "thumbs"):
        return _Scale(0, 1)
    if highest <= 1 and lowest < 1:
        return None  # a flag or a probability
    total = sum(count for _, count in values)
    if total >= ENOUGH_TO_TELL and (lowest, highest) in [(0, 4), (1, 7)]:
        return _Scale(int(lowest), int(highest))
    for top in SCALES:
        within = sum(count for value, count in values if 0 <= value <= top)
        in_steps = top != 50 or all(value % 5 == 0 for value, _ in values)
        if in_steps and within >= math.ceil(WITHIN_SCALE * total):
            return _Scale(None, top)
    return None
