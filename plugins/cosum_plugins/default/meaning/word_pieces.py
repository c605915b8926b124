"""Spell any word in a model's pieces: from the left, always the longest that fits."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from cosum import Sparse

# Begins a piece that can only begin a word.
START = "▁"
# Bounds the work on a run of letters that is no word.
LONGEST_WORD = 24
MOST_REMEMBERED = 100_000


class WordPieces:
    def __init__(self, pieces: Sequence[str]) -> None:
        self._places = dict(zip(pieces, range(len(pieces)), strict=True))
        # Every batch asks for much the same words.
        self._spell = lru_cache(MOST_REMEMBERED)(self.spell)

    def spell(self, word: str) -> list[int]:
        """The places of a folded word's pieces. A letter that no piece has is passed over."""
        rest, found = START + word[:LONGEST_WORD], []
        while rest:
            end = len(rest)
            while end > 1 and rest[:end] not in self._places:
                end -= 1
            if rest[:end] in self._places:
                found.append(self._places[rest[:end]])
            rest = rest[end:]
        return found

    def matrix(self, words: Sequence[str]) -> Sparse:
        """Words by pieces. A word is the sum of its pieces, over the root of their number."""
        spelled = list(map(self._spell, words))
        sizes = np.fromiter(map(len, spelled), np.int32, len(spelled))
        places = np.fromiter(chain.from_iterable(spelled), np.int32)
        shares = np.repeat(sizes.clip(1).astype(np.float32) ** -0.5, sizes)
        starts = np.append(0, sizes.cumsum())
        return csr_array((shares, places, starts), shape=(len(words), len(self._places)))
