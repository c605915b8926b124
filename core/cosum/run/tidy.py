"""The only changes made to a quote: markup, entities, spacing and the first letter's case."""

import html
import re
from collections.abc import Sequence

import polars as pl

# Formatting tags only: anything else in angle brackets is something the reviewer wrote.
_NAMES = "a|b|i|u|p|br|hr|em|strong|span|div|font|ul|ol|li|img|h[1-6]|blockquote"
MARKUP = rf"(?i:</?(?:{_NAMES})(?:\s+[a-z-]+=[^<>]*|\s*/?)>)"
_BREAKS = r"(?i:</?(?:p|br|hr|div|li)\b[^<>]*>)"
_UNTIDY = r"[<&\x00-\x1f\x7f]|[\s&&[^ ]]|  | [,.!?;:)]|\( |^ | $"
_SPACES = (r"\s\s+|[\s&&[^ ]]", " ")
_BEFORE_MARK = (r" ([,.!?;:)]+)( |$)", "$1$2")
# Decoding "&amp;quot;" would leave text that looks like an entity the reviewer never wrote.
_ENTITY = re.compile(r"&(?!amp;#?\w+;)#?\w{1,32};")


def tidy(texts: pl.Series, respace: Sequence[Sequence[str]] = ()) -> pl.Series:
    """Drop formatting tags, decode HTML entities and normalise spacing.

    `respace` holds a locale's own pairs of pattern and replacement.
    """
    rows = texts.str.contains("|".join([_UNTIDY, *(pattern for pattern, _ in respace)])).arg_true()
    if rows.is_empty():
        return texts
    some = texts.gather(rows).str.replace_all(_BREAKS, " ").str.replace_all(MARKUP, "")
    escaped = some.str.contains("&", literal=True).arg_true()
    decoded = [_ENTITY.sub(lambda m: html.unescape(m[0]), text) for text in some.gather(escaped)]
    some = some.scatter(escaped, pl.Series(decoded, dtype=pl.String))
    for pattern, replacement in (_SPACES, *respace, _BEFORE_MARK):
        some = some.str.replace_all(pattern, replacement)
    some = some.str.replace_all("( ", "(", literal=True).str.strip_chars()
    return texts.clone().scatter(rows, some)


def capitalize(texts: pl.Expr) -> pl.Expr:
    """Upper-case the first letter, except in names like iPhone."""
    first = texts.str.head(1)
    upper = first.str.to_uppercase()
    keep = texts.str.contains(r"^.\p{Lu}") | (upper.str.to_lowercase() != first)
    return pl.when(keep).then(texts).otherwise(upper + texts.str.slice(1))
