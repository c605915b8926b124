"""Number the runs between the spaces of texts.

This works on their bytes: to split and hash them as strings takes three times as long.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Ints, number
from cosum_plugins.shared.ranges import spread

_SPACE = ord(" ")
# For each number of bytes up to 8, the mask that keeps just so many.
_FIRST_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], dtype=np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
# A run of more bytes is hardly a word, and is not compared with any other.
LONGEST_COMPARED = 32


class Runs(NamedTuple):
    """Text i, split at each space, is `vocabulary[ids[starts[i] : starts[i + 1]]]`."""

    vocabulary: pl.Series
    ids: Ints
    starts: Ints


def runs_of(texts: pl.Series) -> Runs:
    texts = texts.fill_null("")
    # With a space after the last text too, and room to read eight bytes from there.
    content = pl.concat([texts, pl.Series(["\0" * 8])]).str.join(" ").cast(pl.Binary).item()
    letters = np.frombuffer(content, np.uint8)
    bounds = np.append(0, (letters == _SPACE).nonzero()[0] + 1)  # a run takes its space along
    firsts, sizes = bounds[:-1], np.diff(bounds)
    distinct, ids = number(pl.Series(_keys(content, firsts, sizes)), ordered=False)

    example = np.empty(len(distinct), np.int64)
    example[ids] = np.arange(len(ids))
    own = spread(firsts[example], sizes[example])
    listed = pl.Series([letters[own].tobytes().decode()]).str.split(" ")[0]
    ends = (texts.str.len_bytes().to_numpy() + 1).cumsum(dtype=np.int64)
    return Runs(listed.head(len(example)), ids, bounds.searchsorted(np.append(0, ends)))


def _keys(content: bytes, firsts: Ints, sizes: Ints) -> Ints:
    """The same for equal runs. They are read eight bytes at a time."""
    eights = np.ndarray(len(content) - 7, "<u8", content, strides=1)
    keys = eights[firsts] & _FIRST_BYTES.take(sizes, mode="clip")
    longer = (sizes > 8).nonzero()[0]
    for read in range(8, LONGEST_COMPARED, 8):
        left, mixed = sizes[longer] - read, keys[longer] * _ODD
        more = eights[firsts[longer] + read] & _FIRST_BYTES.take(left, mode="clip")
        keys[longer] = (mixed ^ mixed >> 32) * _ODD ^ more
        longer = longer[left > 8]
    keys[longer] += longer.astype(np.uint64) * _ODD
    return np.asarray(keys)
