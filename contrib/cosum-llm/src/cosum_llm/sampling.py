"""Which reviews are worth sending. No model is asked, so a new one leaves the cache valid."""

import polars as pl

# A review of a word or two is mostly a bare verdict. Beyond this length, it is mostly story.
FULL_BYTES = 200
# Its multiples fill the range from 0 to 1 evenly, and stand in for random numbers.
GOLDEN = (5**0.5 - 1) / 2


def sample(ordered: pl.DataFrame, size: int) -> pl.DataFrame:
    """Up to `size` reviews of each product, with chances in proportion to their length."""
    length = pl.col("text").str.len_bytes().sum().over("review").clip(1, FULL_BYTES)
    draw = (pl.col("review").rle_id().over("entity") + 1) * GOLDEN % 1
    turn = pl.col("key").rank("dense").over("entity")
    return ordered.filter(ordered.select("entity", key=draw / length).select(turn <= size)["key"])
