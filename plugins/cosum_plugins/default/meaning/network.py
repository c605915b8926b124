"""The model's arithmetic: word rows, one convolution, attention pooling and a two-layer head."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Ints

# The neighbours that a word is read with, as in "not very good at".
WINDOW = (-2, -1, 0, 1)
# Passages at a time: their words' states then stay in the processor's cache.
CHUNK = 512


@dataclass(frozen=True, eq=False)
class Network:
    """`window` has a matrix for each of WINDOW, and gives each word a state.

    From that, `attention` says how much the state counts, and how much the word's own row. The
    outputs are the rows so summed, corrected by `output` from the pooled states and `hidden`.
    """

    window: Floats
    window_bias: Floats
    attention: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, rows: Floats, ids: Ints, starts: Ints) -> Iterator[Floats]:
        """A row of outputs for each passage, in chunks.

        Passage i is `rows[ids[starts[i]:starts[i + 1]]]`.
        """
        # The convolution is linear in each neighbour, so it is worked out once for each word.
        parts = np.vstack([rows, np.zeros((1, rows.shape[1]), rows.dtype)]) @ self.window
        parts[WINDOW.index(0)] += self.window_bias
        for first in range(0, max(len(starts) - 1, 1), CHUNK):
            bounds = starts[first : first + CHUNK + 1]
            summed, heeded = self._pool(
                rows, parts, ids[bounds[0] : bounds[-1]], bounds - bounds[0]
            )
            hidden = _rectified(np.hstack([summed, heeded]) @ self.hidden + self.hidden_bias)
            summed += np.hstack([heeded, hidden]) @ self.output
            summed += self.output_bias
            yield summed

    def _pool(self, rows: Floats, parts: Floats, ids: Ints, starts: Ints) -> tuple[Floats, Floats]:
        sizes, places = np.diff(starts), np.arange(len(ids))
        owner = np.repeat(np.arange(len(sizes)), sizes)
        around = neighbours(ids, owner, len(rows))
        states = parts[0].take(around[0], axis=0)
        for part, words in zip(parts[1:], around[1:], strict=True):
            states += part.take(words, axis=0)

        heed, stress = np.exp((self.attention.T @ _rectified(states).T).clip(-20, 20))
        heed /= np.bincount(owner, heed, len(sizes))[owner]
        stress /= np.sqrt(np.bincount(owner, stress**2, len(sizes)))[owner]
        summed = csr_array((stress, ids, starts), shape=(len(sizes), len(rows))) @ rows
        return summed, csr_array((heed, places, starts), shape=(len(sizes), len(ids))) @ states


def _rectified(values: Floats) -> Floats:
    return values.clip(0, np.inf, out=values)  # np.maximum takes four times as long


def neighbours(ids: Ints, owner: Ints, nothing: int) -> list[Ints]:
    """For each of WINDOW and each token: the word there, or `nothing` outside its passage."""
    reach = max(map(abs, WINDOW))
    places = np.arange(len(ids)) + reach * (owner + 1)
    spaced = np.full(places.max(initial=0) + reach + 1, nothing)
    spaced[places] = ids
    return [spaced[places + offset] for offset in WINDOW]
