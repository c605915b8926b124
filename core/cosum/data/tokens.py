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


def number(strings: pl.Series, ordered: bool = True) -> tuple[pl.Series, Ints]:
    """The distinct strings, sorted if `ordered`, and each one's place among them (-1 for null)."""
    keys = hashes = strings.hash().to_numpy()
    # A hash table, in rounds: one string takes each slot, and those unlike it try again.
    # A cast to polars' Categorical takes twice as long.
    example, left, bits = np.arange(len(keys)), np.arange(len(keys)), len(keys).bit_length()
    slots = np.empty(1 << bits, dtype=np.int32)
    while len(left):
        slots[slot := (keys >> (64 - bits)).view(np.int64)] = left
        example[left] = found = slots.take(slot)
        unlike = (hashes.take(found) != hashes.take(left)).nonzero()[0]
        left, keys = left[unlike], keys[unlike] * 0x9E3779B97F4A7C15
    rows = ((example == np.arange(len(example))) & strings.is_not_null().to_numpy()).nonzero()[0]
    rows = rows[strings.gather(rows).arg_sort().to_numpy()] if ordered else rows
    place = np.full(len(example), -1, dtype=np.int32)
    place[rows] = np.arange(len(rows))
    return strings.gather(rows), place.take(example)
