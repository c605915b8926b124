"""Addresses within the report. They name things, so they outlive a report that is made again."""

from dataclasses import dataclass
from urllib.parse import urlencode

from cosum import Point, Section

LONGEST_QUOTE = 80


@dataclass(frozen=True)
class Address:
    """`lang` tells apart the summaries of a product that has several."""

    product: str
    lang: str | None = None

    def __call__(
        self, section: Section | None = None, point: Point | None = None, group: str | None = None
    ) -> str:
        return self.of(
            aspect=section and section.aspect,
            side=section and section.polarity,
            point=point and (point.theme or point.text[:LONGEST_QUOTE]),
            group=group,
        )

    def of(self, **parts: object) -> str:
        named = {"product": self.product, "lang": self.lang, **parts}
        return urlencode({key: value for key, value in named.items() if value is not None})
