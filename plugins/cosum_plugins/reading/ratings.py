"""Turn stars, however they are written, into numbers from 1 to 5."""

import math
import re
import unicodedata
from collections.abc import Sequence

import polars as pl

from cosum_plugins.reading.names import counted

SCALES = (5, 10, 50, 100)
# The scale is the smallest that holds this share, so that one slip does not halve all the rest.
WITHIN_SCALE = 0.9
_LONGEST = 40
_NUMBER = r"\d+(?:[.,]\d+)?(?:e[+-]?\d{1,2})?"
_RATING = re.compile(rf"\D*?(-?{_NUMBER})(?:\s*(%)|\D+?({_NUMBER}))?\D*")
_TOP_IN_HEADER = re.compile(r"(?:[01]\s*(?:-|–|to)\s*|/\s*|of\s+)(5|10|100)\b")


def parse(cell: str) -> tuple[float, float | None] | None:
    """The value, and the top of the scale if the cell says it: 4,5 or 8/10 or 80% or ★★★★☆."""
    if len(cell) > _LONGEST:
        return None
    cell = unicodedata.normalize("NFKC", cell).strip().lower().replace("\ufe0f", "")
    if cell and not cell.strip("★⭐*☆ "):
        return sum(map(cell.count, "★⭐*")), None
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


def to_stars(cells: pl.Series, header: str) -> tuple[pl.Series, list[str]]:
    """The stars of each cell, null where it has none; and notes on what was assumed."""
    tally = dict(cells.drop_nulls().rename("cell").value_counts().sort("cell").iter_rows())
    parsed = {cell: found for cell in tally if (found := parse(cell))}
    bare = [(value, tally[cell]) for cell, (value, top) in parsed.items() if top is None]
    scale = _scale(bare, header)
    if scale is None:
        note = f"Ignored '{header}': its values are not ratings out of 5, 10, 50 or 100."
        return pl.repeat(None, len(cells), dtype=pl.Float32, eager=True), [note]
    stars = {}
    for cell, (value, own_top) in parsed.items():
        top = own_top or scale
        # A bare 0 among five stars is how many sites write "not rated".
        if 0 <= value <= top and (value or own_top or top > 5):
            stars[cell] = max(1.0, 5 * value / top)
    notes = [f"Read '{header}' as ratings out of {scale}."] if scale != 5 else []
    if unread := [cell for cell in tally if cell not in stars]:
        number = counted(sum(tally[cell] for cell in unread), "review")
        notes.append(f"Left {number} unrated: '{header}' has values such as '{unread[0][:40]}'.")
    return cells.replace_strict(stars, default=None, return_dtype=pl.Float32), notes


def _scale(values: Sequence[tuple[float, int]], header: str) -> int | None:
    if stated := _TOP_IN_HEADER.search(header):
        return int(stated[1])
    if values and max(values)[0] <= 1 and min(values)[0] < 1:
        return None  # thumbs or a probability
    total = sum(count for _, count in values)
    for scale in SCALES:
        within = sum(count for value, count in values if 0 <= value <= scale)
        in_steps = scale != 50 or all(value % 5 == 0 for value, _ in values)
        if in_steps and within >= math.ceil(WITHIN_SCALE * total):
            return scale
    return None
