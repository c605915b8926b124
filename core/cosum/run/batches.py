"""Put reviews in an order that does not depend on the input's, and cut them into batches."""

from hashlib import blake2b

import numpy as np
import polars as pl

BATCH_BYTES = 2_000_000
SAMPLE_BYTES = 2_500_000


def canonical_order(reviews: pl.DataFrame) -> pl.DataFrame:
    """By entity, then by what each review says, so that ties fall the same way after a shuffle."""
    # Not polars' hash, which may change with its version.
    digests = (blake2b(text, digest_size=6).digest() for text in reviews["text"].cast(pl.Binary))
    keyed = reviews.with_columns(key=np.fromiter(map(int.from_bytes, digests), np.int64))
    content = pl.col("key").sum().over("review") if reviews["field"].count() else "key"
    return keyed.sort("entity", content, "rating", "review", maintain_order=True).drop("key")


def text_bytes(reviews: pl.DataFrame) -> int:
    return int(reviews["text"].str.len_bytes().cast(pl.Int64).sum())


def even_sample(ordered: pl.DataFrame) -> pl.DataFrame:
    """Whole reviews at even steps, about SAMPLE_BYTES of them; or `ordered` itself if small."""
    if (share := SAMPLE_BYTES / max(text_bytes(ordered), 1)) >= 0.5:  # it would save too little
        return ordered
    number = pl.col("review").rle_id()
    return ordered.filter((number * share).ceil() < ((number + 1) * share).ceil())


def split_batches(ordered: pl.DataFrame) -> list[list[pl.DataFrame]]:
    """Runs of whole entities, each in one part unless a large entity makes it too long.

    Their bounds depend on the data alone, never on the workers.
    """
    runs, longest, unit = _split(ordered, "entity", BATCH_BYTES), 3 * BATCH_BYTES, 0.7 * BATCH_BYTES
    return [_split(run, "review", unit) if text_bytes(run) > longest else [run] for run in runs]


def _split(ordered: pl.DataFrame, whole: str, unit: float) -> list[pl.DataFrame]:
    """Runs of two units. The last are shorter, so that the workers finish together."""
    sizes = ordered["text"].str.len_bytes().to_numpy().astype(np.int64)
    firsts = np.flatnonzero(np.diff(ordered[whole].rle_id().to_numpy(), prepend=-1))
    left = (sizes.sum() - np.cumsum(sizes) + sizes)[firsts] / unit
    ahead = np.where(left < 4, 2 * np.sqrt(left), 2 + left / 2)
    batch = np.ceil(ahead / ahead[0] * np.ceil(ahead[0]))  # so that the first is no remainder
    starts = firsts[np.diff(batch, prepend=np.inf) < 0].tolist()
    return [ordered[a:b] for a, b in zip(starts, [*starts[1:], ordered.height], strict=True)]
