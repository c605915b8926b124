"""Lay a review's title, text, pros and cons out as a row each."""

from collections.abc import Sequence

import polars as pl

from cosum import REVIEW_SCHEMA
from cosum_plugins.reading.names import kind_of, listed, normalize, text_roles

SIDES = {"pros": 1, "cons": -1}
# Columns beyond REVIEW_SCHEMA, which only some inputs and flags bring.
FURTHER = ("score", "group", "latest", "day")
_LONGEST_PLACEHOLDER = 80


def without_placeholders(rows: pl.DataFrame) -> pl.DataFrame:
    """Blank the pros and cons that only say "none", and update `filled`."""
    if not (sided := [role for role in rows.columns if kind_of(role) in SIDES]):
        return rows
    rows = rows.with_columns(pl.when(~_says_none(pl.col(role))).then(role) for role in sided)
    texts = text_roles(rows.columns)
    return rows.with_columns(filled=pl.any_horizontal(pl.col(texts).is_not_null()))


def lay_out(rows: pl.DataFrame, headers: Sequence[dict[str, str]]) -> pl.DataFrame:
    """`headers` has, for each number in `source`, the header of each text role."""
    roles = [role for role in text_roles(rows.columns) if rows[role].count()]
    further = [name for name in FURTHER if name in rows.columns]
    parts = []
    for role in roles:
        field: pl.Expr = pl.lit(None)
        if any(len(own) > 1 for own in headers) and roles != ["text"]:
            names = {number: own.get(role) for number, own in enumerate(headers)}
            field = pl.col("source").replace_strict(names, return_dtype=pl.String)
        side = pl.lit(0)
        if kind_of(role) in SIDES:
            # "Nothing, we loved it" is no complaint: leave such a text to the polarity stage.
            opening = pl.col(role).str.extract(
                r"^\W*(\w[^,.;:!(\n，。！–]*?)(?:[,.;:!(\n，。！–]| - )"
            )
            side = pl.when(_says_none(opening)).then(0).otherwise(SIDES[kind_of(role)])
        part = rows.with_columns(field=field, text=role, side=side).drop_nulls("text")
        parts.append(part.select(*REVIEW_SCHEMA, *further).cast(REVIEW_SCHEMA))
    return parts[0] if len(parts) == 1 else pl.concat(parts).sort("review", maintain_order=True)


def _says_none(text: pl.Expr) -> pl.Expr:
    short = pl.when(text.str.len_chars() <= _LONGEST_PLACEHOLDER).then(text)
    return short.map_batches(_are_placeholders, pl.Boolean)


def _are_placeholders(texts: pl.Series) -> pl.Series:
    known = {"", "0", "x", *listed("placeholders")}
    found = [text for text in texts.drop_nulls().unique() if normalize(text) in known]
    return texts.is_in(found).fill_null(False)
