"""Addresses within the report. They name things, so they outlive a report that is made again."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote_plus

from cosum import Point, Section

LONGEST_QUOTE = 80


@dataclass(frozen=True, slots=True)
class Address:
    """`lang` tells apart the summaries of a product that has several."""

    product: str
    lang: str | None = None

    def __call__(
        self, section: Section | None = None, point: Point | None = None, group: str | None = None
    ) -> str:
        aspect, side = (section.aspect, section.polarity) if section else (None, None)
        name = (point.theme or point.text[:LONGEST_QUOTE]) if point else None
        return self.of(aspect, side) + _part("point", name) + _part("group", group)

    def of(self, aspect: str | None = None, side: str | None = None) -> str:
        product = _part("product", self.product).removeprefix("&") + _part("lang", self.lang)
        return product + _part("aspect", aspect) + _part("side", side)


@lru_cache(4096)  # a card names each of its parts several times
def _part(key: str, value: str | None) -> str:
    return "" if value is None else f"&{key}={quote_plus(value)}"


def nowhere(*_: object) -> str:
    """In place of an `Address`, for a page that has no links."""
    return ""
