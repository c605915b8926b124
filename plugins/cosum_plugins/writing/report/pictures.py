"""The geometry of the report's bars, lines and heat map."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from cosum import EntitySummary
from cosum_plugins.writing.remarks import PERIODS_SHOWN, largest
from cosum_plugins.writing.report.attention import least_share

SHADES = 6


class Dot(NamedTuple):
    """`x` and `y` are percentages of the picture, from its top left."""

    group: str
    share: float
    x: float
    y: float


@lru_cache(4096)
def bar(value: float, longest: float) -> str:
    """As SVG, it needs no inline style, and it prints without background colours."""
    # One review in thousands still shows.
    width = f"{max(100 * value / longest, 1):.1f}%" if value else "0"
    return f'<svg class="bar" aria-hidden="true"><rect width="{width}" height="100%" rx="2"/></svg>'


def trend(by: Mapping[str, int], groups: Mapping[str, int]) -> list[Dot]:
    """A point's share of each period's reviews, on an axis from zero to the largest."""
    shares = {name: by[name] / size for name, size in groups.items()}
    top, steps = max(shares.values()) or 1, max(len(shares) - 1, 1)
    return [
        Dot(name, share, round(100 * place / steps, 1), round(100 - 100 * share / top, 1))
        for place, (name, share) in enumerate(shares.items())
    ]


def heat_columns(entity: EntitySummary) -> list[str]:
    """The last periods, or the largest groups, in their order."""
    groups = entity.groups or {}
    shown = list(groups)[-PERIODS_SHOWN:] if entity.latest else largest(groups, PERIODS_SHOWN)
    return [name for name in groups if name in shown]


def shades(entity: EntitySummary, side: str, columns: list[str]) -> dict[tuple[int, int], int]:
    """For each cell's support and group size. By plain shares, 1 of 1 would be the darkest."""
    groups = entity.groups or {}
    counts = [point.by for point in entity.points(side) if point.by]
    cells = {(by[name], groups[name]) for by in counts for name in columns}
    least = {cell: least_share(*cell) for cell in cells}
    top = max(least.values(), default=0) or 1
    return {cell: ceil(SHADES * (share / top)) for cell, share in least.items()}
