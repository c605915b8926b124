"""How a passage is shown as a quote."""

import polars as pl


def as_quotes(texts: pl.Series) -> pl.Series:
    """With a capital first letter, except in names like iPhone."""
    first = texts.str.head(1)
    upper = first.str.to_uppercase()
    keep = texts.str.contains(r"^.\p{Lu}") | (upper.str.to_lowercase() != first)
    return texts.zip_with(keep, upper + texts.str.slice(1))
