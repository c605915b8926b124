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


def with_text(spans: pl.DataFrame, texts: pl.Series) -> pl.DataFrame:
    """Cut by bytes: to cut by characters, polars counts from the text's start for every span."""
    content = texts.str.join("").cast(pl.Binary)
    # In UTF-8, these bytes continue a character.
    further = (np.frombuffer(content.item(), np.int8) < -64).nonzero()[0]
    characters_before = further - np.arange(len(further))
    origin = np.append(0, texts.str.len_chars().to_numpy().cumsum(dtype=np.int64))[spans["row"]]
    places = origin + spans.select("start", "end").to_numpy().T
    start, end = places + characters_before.searchsorted(places, side="right")
    whole = pl.lit(content.new_from_index(0, len(start)))
    return spans.with_columns(
        text=whole.bin.slice(pl.lit(start), pl.lit(end - start)).cast(pl.String)
    )
