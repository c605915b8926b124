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
# A neighbour's part in a state is kept in 16 bits, so many steps to the unit: half the memory
# takes half the time to add up. The parts of a whole window must not overflow.
PART_STEPS = 512
LARGEST_PART = np.iinfo(np.int16).max // len(WINDOW)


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
        parts = self._parts(rows)
        for first in range(0, max(len(starts) - 1, 1), CHUNK):
            bounds = starts[first : first + CHUNK + 1]
            own = ids[bounds[0] : bounds[-1]].astype(np.intp, copy=False)
            summed, heeded = self._pool(rows, parts, own, bounds - bounds[0])
            hidden = np.hstack([summed, heeded]) @ self.hidden
            hidden += self.hidden_bias
            summed += np.hstack([heeded, hidden.clip(0, np.inf, out=hidden)]) @ self.output
            summed += self.output_bias
            yield summed

    def _parts(self, rows: Floats) -> Ints:
        """The convolution is linear in each neighbour, so it is worked out once for each word.

        A last row is for the nothing that lies outside a passage.
        """
        parts = np.zeros((len(WINDOW), len(rows) + 1, len(self.window_bias)), np.int16)
        window, bias = PART_STEPS * self.window, PART_STEPS * self.window_bias
        for first in range(0, len(rows), CHUNK):
            some = rows[first : first + CHUNK] @ window
            some[WINDOW.index(0)] += bias
            some.clip(-LARGEST_PART, LARGEST_PART, out=some)
            parts[:, first : first + some.shape[1]] = np.rint(some, out=some)
        return parts

    def _pool(self, rows: Floats, parts: Ints, ids: Ints, starts: Ints) -> tuple[Floats, Floats]:
        size, places = len(starts) - 1, np.arange(len(ids))
        owner = np.arange(size).repeat(np.diff(starts))
        total, *others = (
            part.take(neighbours(ids, starts, offset), axis=0)
            for part, offset in zip(parts, WINDOW, strict=True)
        )
        for other in others:
            total += other
        states = total.astype(np.float32)
        states.clip(0, np.inf, out=states)  # np.maximum takes four times as long

        scores = np.array([states @ column for column in self.attention.T / PART_STEPS])
        heed, stress = np.exp(scores.clip(-20, 20))
        heed /= (PART_STEPS * np.bincount(owner, heed, size)).astype(np.float32).take(owner)
        stress /= np.sqrt(np.bincount(owner, stress**2, size)).astype(np.float32).take(owner)
        summed = csr_array((stress, ids, starts), shape=(size, len(rows))) @ rows
        return summed, csr_array((heed, places, starts), shape=(size, len(ids))) @ states


def neighbours(ids: Ints, starts: Ints, offset: int) -> Ints:
    """For each token, the word that lies `offset` from it; or -1 outside its passage."""
    reach = abs(offset)
    spaced = np.empty(len(ids) + 2 * reach, ids.dtype)
    spaced[reach : reach + len(ids)] = ids
    for step in range(min(offset, 0), max(offset, 0)):
        spaced[starts + reach + step] = -1
    return spaced[reach + offset : reach + offset + len(ids)]
