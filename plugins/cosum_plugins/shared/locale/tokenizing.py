"""From what a tokenizer splits to `Tokens`."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
import polars as pl

from cosum import Ints, Tokens, number


class Tokenizer(Protocol):
    """What a `cosum.tokenizers` entry point builds from a locale's settings.

    If no token spans a space, `within_spaces = True` lets each distinct run be split just once.
    """

    def split(self, texts: pl.Series) -> pl.Series:
        """A list of lower-case words, punctuation marks and emoji for each text."""
        ...

    def count_words(self, texts: pl.Series, tokens: Tokens) -> Ints:
        """Each text's length, as the word budget counts it."""
        ...


def from_lists(
    lists: pl.Series, fold: Callable[[pl.Series], pl.Series], ordered: bool = True
) -> Tokens:
    lengths = lists.list.len().fill_null(0).to_numpy()
    starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
    vocabulary, ids = number(lists.explode(empty_as_null=False, keep_nulls=False), ordered)
    return Tokens(vocabulary, fold(vocabulary), ids, starts)


def from_spaced(
    texts: pl.Series,
    split: Callable[[pl.Series], pl.Series],
    fold: Callable[[pl.Series], pl.Series],
) -> Tokens:
    """The tokens that `split` finds in the runs between the texts' spaces."""
    runs = from_lists(texts.str.split(" "), lambda vocabulary: vocabulary, ordered=False)
    inside = from_lists(split(runs.vocabulary), fold)
    lengths = np.diff(inside.starts).astype(np.int32)[runs.ids]
    ends = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.cumsum(lengths, out=ends[1:])
    places = np.repeat(inside.starts[runs.ids] - ends[:-1], lengths) + np.arange(ends[-1])
    return Tokens(inside.vocabulary, inside.folded, inside.ids[places], ends[runs.starts])
