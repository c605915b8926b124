"""The only changes made to a quote: markup, entities, spacing and the first letter's case."""

import html
import re

import polars as pl

# Formatting tags only: anything else in angle brackets is something the reviewer wrote.
_NAMES = "a|b|i|u|p|br|hr|em|strong|span|div|font|ul|ol|li|img|h[1-6]|blockquote"
MARKUP = rf"(?i:</?(?:{_NAMES})(?:\s+[a-z-]+=[^<>]*|\s*/?)>)"
_BREAKS = r"(?i:</?(?:p|br|hr|div|li)\b[^<>]*>)"
_UNTIDY = r"[<&\x00-\x1f\x7f]|[\s&&[^ ]]|  | [,.!?;:)]|\( | n't| ' ?[a-z]|^ | $"
# Decoding "&amp;quot;" would leave text that looks like an entity the reviewer never wrote.
_ENTITY = re.compile(r"&(?!amp;#?\w+;)#?\w{1,32};")


def tidy(texts: pl.Series) -> pl.Series:
    """Drop formatting tags, decode HTML entities and normalise spacing."""
    rows = texts.str.contains(_UNTIDY).arg_true()
    if rows.is_empty():
        return texts
    some = texts.gather(rows).str.replace_all(_BREAKS, " ").str.replace_all(MARKUP, "")
    escaped = some.str.contains("&", literal=True).arg_true()
    decoded = [_ENTITY.sub(lambda m: html.unescape(m[0]), text) for text in some.gather(escaped)]
    some = (
        some.scatter(escaped, pl.Series(decoded, dtype=pl.String))
        .str.replace_all(r"\s\s+|[\s&&[^ ]]", " ")
        .str.replace_all(r" ' ?(s|t|ve|m|re|ll|d)( |$)", "'$1$2")
        .str.replace_all(r" ([,.!?;:)]+|n't)( |$)", "$1$2")
        .str.replace_all("( ", "(", literal=True)
        .str.strip_chars()
    )
    return texts.clone().scatter(rows, some)


def capitalize(texts: pl.Expr) -> pl.Expr:
    """Upper-case the first letter, except in names like iPhone."""
    first = texts.str.head(1)
    upper = first.str.to_uppercase()
    keep = texts.str.contains(r"^.\p{Lu}") | (upper.str.to_lowercase() != first)
    return pl.when(keep).then(texts).otherwise(upper + texts.str.slice(1))
