"""Quotes without markup, entities and stray spaces."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from cosum import Locale, hookimpl
from cosum_plugins.shared.text.markup import MARKUP

_BREAKS = r"(?i:</?(?:p|br|hr|div|li)\b[^<>]*>)|_x00[01][0-9A-F]_"
# A passage may hold just one end of Markdown's **bold**. "F**k" and "5****" have none.
_REWRITES = (
    (r"(^|[\s(])\*\*(\w)", "$1$2"),
    (r"(\w{3}[.!?:]*|^)\*\*([\s,.!?:)]|$)", "$1$2"),
    (r"\[([^\[\]]+)\]\(https?://[^()\s]*\)", "$1"),
    (r"^#{1,6} +(\D)", "$1"),
    (r"""\\(['"])""", "$1"),
)
_UNTIDY = r"_x00|\*\*|^#|[\[\\<&\x00-\x1f\x7f]|[\s&&[^ ]]|  | [,.!?;:)]|\( |^ | $"
_SPACES = (r"\s\s+|[\s&&[^ ]]", " ")
_BEFORE_MARK = (r" ([,.!?;:)]+)( |$)", "$1$2")
# Decoding "&amp;quot;" would leave text that looks like an entity the reviewer never wrote.
_ENTITY = re.compile(r"&(?!amp;#?\w+;)#?\w{1,32};")


@dataclass
class Markup:
    """Drop formatting tags, decode HTML entities and normalise spacing."""

    @hookimpl
    def cosum_clean(self, texts: pl.Series, locale: Locale) -> pl.Series:
        return tidy(texts, locale.settings.get("respace", ()))


def tidy(texts: pl.Series, respace: Sequence[Sequence[str]] = ()) -> pl.Series:
    """`respace` holds a locale's own pairs of pattern and replacement."""
    rows = texts.str.contains("|".join([_UNTIDY, *(pattern for pattern, _ in respace)])).arg_true()
    if rows.is_empty():
        return texts
    some = texts.gather(rows).str.replace_all(_BREAKS, " ").str.replace_all(MARKUP, "")
    escaped = some.str.contains("&", literal=True).arg_true()
    decoded = [_ENTITY.sub(lambda m: html.unescape(m[0]), text) for text in some.gather(escaped)]
    some = some.scatter(escaped, pl.Series(decoded, dtype=pl.String))
    for pattern, replacement in (*_REWRITES, _SPACES, *respace, _BEFORE_MARK):
        some = some.str.replace_all(pattern, replacement)
    some = some.str.replace_all("( ", "(", literal=True).str.strip_chars()
    return texts.clone().scatter(rows, some)
