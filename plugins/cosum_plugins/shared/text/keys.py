"""64-bit keys for strings and sequences of them, the same on every machine and in every batch."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cosum import Ints

Keys: TypeAlias = NDArray[np.uint64]

LETTERS = 32
_ODD = np.uint64(0x9E3779B97F4A7C15)
_HIGHEST = np.iinfo(np.uint64).max


def _scrambled(keys: Keys) -> Keys:
    """The finaliser of SplitMix64: every bit of the result depends on every bit given."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


_FACTORS = _scrambled(np.arange(1, LETTERS + 1, dtype=np.uint64) * _ODD)


def keys_of(strings: Iterable[str]) -> Keys:
    """Only the first LETTERS of a string count. Stored models depend on these values."""
    letters = np.array(list(strings), dtype=f"<U{LETTERS}").view("<u4").reshape(-1, LETTERS)
    return _scrambled(letters @ _FACTORS + _ODD)


def pair(first: Keys, second: Keys) -> Keys:
    """The key of one thing followed by another."""
    return (first * _ODD) ^ second


def tagged(keys: Keys, tag: str) -> Keys:
    """The keys of the same things in another role."""
    return pair(keys, keys_of([tag]))


class KeyIndex:
    """Finds keys among sorted, distinct ones. np.searchsorted makes a whole run a fifth slower.

    Keys are evenly spread, so their top bits say nearly where each one is.
    """

    def __init__(self, keys: Keys) -> None:
        bits = len(keys).bit_length() + 2
        self._shift = np.uint64(64 - bits)
        self._keys = np.append(keys, np.uint64(_HIGHEST))
        buckets = (keys >> self._shift).view(np.int64)
        widths = np.diff(buckets, prepend=-1, append=(1 << bits) - 1)
        self._firsts = np.arange(len(keys) + 1, dtype=np.int32).repeat(widths)

    def find(self, keys: Keys) -> Ints:
        """Each key's place, or -1."""
        places = self._firsts.take((keys >> self._shift).view(np.int64))
        found = self._keys.take(places)
        behind = (found < keys).nonzero()[0]
        while len(behind):
            places[behind] = onward = places.take(behind) + 1
            found[behind] = later = self._keys.take(onward)
            behind = behind[later < keys.take(behind)]
        places += 1  # and then 0 for those not found: np.where takes five times as long
        places *= found == keys
        return places - 1
