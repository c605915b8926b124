"""Find a list's words and phrases, in any inflection, among tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Ints, Locale
from cosum_plugins.shared.ranges import spread
from cosum_plugins.shared.text.keys import KeyIndex, Keys, pair
from cosum_plugins.shared.text.words import Words


class Matches(NamedTuple):
    """Token ranges, in order and not overlapping, and the entry that each one is."""

    start: Ints
    end: Ints
    entry: Ints

    def covered(self) -> Ints:
        """Every token of every match."""
        return spread(self.start, self.end - self.start)


class _Level(NamedTuple):
    """The first n stems of the entries that have so many, and the entry that ends there or -1."""

    prefixes: KeyIndex
    entry: Ints


class Phrases:
    """Of entries with the same stems, the first counts."""

    def __init__(self, entries: Sequence[str], locale: Locale) -> None:
        self.words = Words.of_texts(pl.Series(entries, dtype=pl.String), locale)
        starts, keys = self.words.tokens.starts, self.words.token_keys
        self.lengths = np.diff(starts)
        self._levels: list[_Level] = []
        alive = np.flatnonzero(self.lengths > 0)
        prefixes = keys[starts[alive]]
        while len(alive):
            distinct, place = np.unique(prefixes, return_inverse=True)
            ends = self.lengths[alive] == len(self._levels) + 1
            entry = np.full(len(distinct) + 1, -1)
            entry[place[ends][::-1]] = alive[ends][::-1]
            self._levels.append(_Level(KeyIndex(distinct), entry))
            alive = alive[~ends]
            prefixes = pair(prefixes[~ends], keys[starts[alive] + len(self._levels)])
        phrases = starts[:-1][self.lengths > 1]
        self._firsts, self._seconds = (KeyIndex(np.unique(keys[phrases + n])) for n in (0, 1))

    def single(self, keys: Keys) -> Ints:
        """The one-word entry with each of these stems, or -1."""
        if not self._levels:
            return np.full(len(keys), -1)
        return self._levels[0].entry[self._levels[0].prefixes.find(keys)]

    def match(self, words: Words, single: Ints | None = None) -> Matches:
        """The earliest match wins, then the longest. `single` overrides each word's own entry."""
        ids, owner = words.tokens.ids, words.tokens.owner
        single = self.single(words.keys) if single is None else single
        entry, length = single.astype(np.int32)[ids], np.ones(len(ids), dtype=np.int8)
        opens, continues = (index.find(words.keys) >= 0 for index in (self._firsts, self._seconds))
        start = np.flatnonzero(opens[ids[:-1]] & continues[ids[1:]])
        prefixes = words.keys.take(ids.take(start))
        for step, level in enumerate(self._levels[1:], 1):
            if not len(start):
                break
            prefixes = pair(prefixes, words.keys.take(ids.take(start + step, mode="clip")))
            known = np.flatnonzero((place := level.prefixes.find(prefixes)) >= 0)
            known = known[start[known] + step < words.tokens.starts[owner[start[known]] + 1]]
            start, prefixes, found = start[known], prefixes[known], level.entry[place[known]]
            whole = np.flatnonzero(found >= 0)
            entry[start[whole]], length[start[whole]] = found[whole], step + 1
        start = np.flatnonzero(entry >= 0)
        end = start + length[start]
        free = start >= np.maximum.accumulate(np.append(0, end))[:-1]
        return Matches(start[free], end[free], entry[start[free]])
