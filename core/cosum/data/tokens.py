"""The words of many texts as one array of numbers into a shared vocabulary."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import polars as pl

from cosum.data.arrays import Ints, Mask


class Tokenizer(Protocol):
    """What a `cosum.tokenizers` entry point builds from a locale's settings.

    If no token spans a space, `within_spaces = True` lets each distinct run be split just once.
    """

    def split(self, texts: pl.Series) -> pl.Series:
        """A list of lower-case words, punctuation marks and emoji for each text."""
        ...

    def count_words(self, texts: pl.Series, tokens: "Tokens") -> Ints:
        """Each text's length, as the word budget counts it."""
        ...


@dataclass(frozen=True)
class Tokens:
    """Text i's tokens are `vocabulary[ids[starts[i] : starts[i + 1]]]`."""

    vocabulary: pl.Series
    folded: pl.Series
    ids: Ints
    starts: Ints

    @classmethod
    def from_lists(
        cls, lists: pl.Series, fold: Callable[[pl.Series], pl.Series], ordered: bool = True
    ) -> "Tokens":
        lengths = lists.list.len().fill_null(0).to_numpy()
        starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
        vocabulary, ids = number(lists.explode(empty_as_null=False, keep_nulls=False), ordered)
        return cls(vocabulary, fold(vocabulary), ids, starts)

    @classmethod
    def from_spaced(
        cls,
        texts: pl.Series,
        split: Callable[[pl.Series], pl.Series],
        fold: Callable[[pl.Series], pl.Series],
    ) -> "Tokens":
        """The tokens that `split` finds in the runs between the texts' spaces."""
        runs = cls.from_lists(texts.str.split(" "), lambda vocabulary: vocabulary, ordered=False)
        inside = cls.from_lists(split(runs.vocabulary), fold)
        lengths = np.diff(inside.starts).astype(np.int32)[runs.ids]
        ends = np.zeros(len(lengths) + 1, dtype=np.int64)
        np.cumsum(lengths, out=ends[1:])
        places = np.repeat(inside.starts[runs.ids] - ends[:-1], lengths) + np.arange(ends[-1])
        return cls(inside.vocabulary, inside.folded, inside.ids[places], ends[runs.starts])

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owner(self) -> Ints:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts))

    @cached_property
    def is_word(self) -> Mask:
        """For each vocabulary entry: is it a word or number, not punctuation or an emoji?"""
        return self.vocabulary.str.contains(r"^[\p{L}\p{N}]").to_numpy()

    def among(self, words: Iterable[str]) -> Mask:
        """For each vocabulary entry: is its folded form one of `words`?"""
        places, same_form = self._forms
        listed = words.to_list() if isinstance(words, pl.Series) else words
        found = np.zeros(len(same_form), dtype=bool)
        found[[places[word] for word in places.keys() & listed]] = True
        return found[same_form]

    @cached_property
    def _forms(self) -> tuple[dict[str, int], Ints]:
        """One entry for each folded form, and for every entry the one of its form."""
        forms = self.folded.to_list()
        places = dict(zip(forms, range(len(forms)), strict=True))
        return places, np.fromiter(map(places.__getitem__, forms), np.int64, len(forms))


def number(strings: pl.Series, ordered: bool = True) -> tuple[pl.Series, Ints]:
    """The distinct strings, sorted if `ordered`, and each one's place among them (-1 for null)."""
    categories = strings.cast(pl.Categorical(pl.Categories.random()))
    codes = categories.to_physical().cast(pl.Int32).fill_null(-1).to_numpy()
    example = np.zeros(codes.max(initial=-1) + 2, dtype=np.int64)
    example[codes] = np.arange(len(codes))
    distinct = strings.gather(example[:-1])
    if not ordered:
        return distinct, codes
    order = distinct.arg_sort().to_numpy()
    place = np.full(len(example), -1, dtype=np.int32)
    place[order] = np.arange(len(order))
    return distinct.gather(order), place[codes]
