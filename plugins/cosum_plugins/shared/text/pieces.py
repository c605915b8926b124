"""Offsets for segmenters that cut texts into adjoining pieces."""

import numpy as np
import polars as pl


def locate(lists: pl.Series) -> pl.DataFrame:
    """From each text's pieces, which must join up to it: `row`, `start`, `end` and `text`."""
    sizes = lists.list.len().fill_null(0).to_numpy().astype(np.int64)
    pieces = lists.explode(empty_as_null=False, keep_nulls=False)
    ends = np.append(0, np.cumsum(pieces.str.len_chars().to_numpy(), dtype=np.int64))
    origin = np.repeat(ends[np.cumsum(sizes) - sizes], sizes)
    rows = np.repeat(np.arange(len(lists)), sizes)
    columns = {"row": rows, "start": ends[:-1] - origin, "end": ends[1:] - origin}
    return pl.DataFrame(columns).with_columns(text=pieces)


def trimmed(pieces: pl.DataFrame) -> pl.DataFrame:
    """The spans of the pieces that have a letter or digit, without the spaces around them."""
    text = pl.col("text")
    start = pl.col("end") - text.str.strip_chars_start().str.len_chars()
    end = pl.col("start") + text.str.strip_chars_end().str.len_chars()
    return pieces.filter(text.str.contains(r"[\p{L}\p{N}]")).select("row", start=start, end=end)
