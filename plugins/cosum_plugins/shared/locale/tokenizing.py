"""From what a tokenizer splits to `Tokens`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import polars as pl

from cosum import Ints, Tokens, number
from cosum_plugins.shared.locale.runs import runs_of
from cosum_plugins.shared.ranges import spread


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


@dataclass(frozen=True)
class SpacedTokens(Tokens):
    """`runs` counts each text's runs between spaces."""

    runs: Ints


def from_lists(lists: pl.Series, fold: Callable[[pl.Series], pl.Series]) -> Tokens:
    lengths = lists.list.len().fill_null(0).to_numpy()
    starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
    vocabulary, ids = number(lists.explode(empty_as_null=False, keep_nulls=False))
    return Tokens(vocabulary, fold(vocabulary), ids, starts)


def from_spaced(
    texts: pl.Series,
    split: Callable[[pl.Series], pl.Series],
    fold: Callable[[pl.Series], pl.Series],
) -> SpacedTokens:
    """The tokens that `split` finds in the runs between the texts' spaces."""
    runs = runs_of(texts)
    inside = from_lists(split(runs.vocabulary), fold)
    lengths = np.diff(inside.starts).take(runs.ids)
    ids = inside.ids.take(spread(inside.starts.take(runs.ids), lengths))
    starts = np.append(0, np.add.reduceat(lengths, runs.starts[:-1]).cumsum())
    return SpacedTokens(inside.vocabulary, inside.folded, ids, starts, np.diff(runs.starts))
