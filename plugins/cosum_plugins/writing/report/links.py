"""Addresses within the report. They name things, so they outlive a report that is made again."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote_plus

from cosum import Point, Section

LONGEST_QUOTE = 80
_quoted = lru_cache(4096)(quote_plus)  # a card names each of its parts several times


@dataclass(frozen=True)
class Address:
    """`lang` tells apart the summaries of a product that has several."""

    product: str
    lang: str | None = None

    def __call__(
        self, section: Section | None = None, point: Point | None = None, group: str | None = None
    ) -> str:
        return self.of(
            aspect=section.aspect if section else None,
            side=section.polarity if section else None,
            point=(point.theme or point.text[:LONGEST_QUOTE]) if point else None,
            group=group,
        )

    def of(self, **parts: str | None) -> str:
        named = {"product": self.product, "lang": self.lang, **parts}
        return "&".join(
            [f"{key}={_quoted(part)}" for key, part in named.items() if part is not None]
        )
