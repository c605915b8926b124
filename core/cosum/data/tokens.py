"""The words of many texts as one array of numbers into a shared vocabulary."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from cosum.data.arrays import Ints, Mask


@dataclass(frozen=True)
class Tokens:
    """Text i's tokens are `vocabulary[ids[starts[i] : starts[i + 1]]]`."""

    vocabulary: pl.Series
    folded: pl.Series
    ids: Ints
    starts: Ints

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


def number(values: pl.Series, ordered: bool = True) -> tuple[pl.Series, Ints]:
    """The distinct values, sorted if `ordered`, and each one's place among them (-1 for null)."""
    example = _examples(values.hash().to_numpy())
    rows = ((example == np.arange(len(example))) & values.is_not_null().to_numpy()).nonzero()[0]
    rows = rows[values.gather(rows).arg_sort().to_numpy()] if ordered else rows
    place = np.full(len(example), -1)
    place[rows] = np.arange(len(rows))
    return values.gather(rows), place.take(example)


def _examples(hashes: Ints) -> Ints:
    """For equal hashes, the row of one of them. A cast to polars' Categorical is far slower."""
    # One hash takes each slot of a table, and those unlike it try again in another.
    slots = np.empty(1 << (bits := len(hashes).bit_length()), dtype=np.int64)
    slots[slot := (hashes >> (64 - bits)).view(np.int64)] = np.arange(len(hashes))
    if len(unlike := (hashes.take(example := slots.take(slot)) != hashes).nonzero()[0]):
        example[unlike] = unlike[_examples(hashes[unlike] * 0x9E3779B97F4A7C15)]
    return example
