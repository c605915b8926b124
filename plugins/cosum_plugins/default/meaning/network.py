"""The model's arithmetic: word rows, one convolution, attention pooling and a two-layer head."""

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
    """`window` has a matrix for each of WINDOW. `output` reads the pooled and the hidden layer."""

    window: Floats
    window_bias: Floats
    attention: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def __call__(self, rows: Floats, ids: Ints, starts: Ints) -> Floats:
        """A row of outputs for each passage. Passage i is `rows[ids[starts[i]:starts[i + 1]]]`."""
        # The convolution is linear in each neighbour, so it is worked out once for each word.
        parts = rows @ self.window
        parts[WINDOW.index(0)] += self.window_bias
        parts = parts.reshape(-1, len(self.window_bias))
        outputs = np.empty((len(starts) - 1, len(self.output_bias)), dtype=np.float32)
        for first in range(0, len(outputs), CHUNK):
            bounds = starts[first : first + CHUNK + 1]
            pooled = self._pool(rows, parts, ids[bounds[0] : bounds[-1]], bounds - bounds[0])
            hidden = pooled @ self.hidden
            hidden += self.hidden_bias
            np.maximum(hidden, 0, out=hidden)
            np.matmul(np.hstack([pooled, hidden]), self.output, out=outputs[first : first + CHUNK])
        outputs += self.output_bias
        return outputs

    def _pool(self, rows: Floats, parts: Floats, ids: Ints, starts: Ints) -> Floats:
        sizes, places = np.diff(starts), np.arange(len(ids))
        owner = np.repeat(np.arange(len(sizes)), sizes)
        neighbours, inside = windows(owner)
        columns = ids[neighbours] + len(rows) * np.arange(len(WINDOW))
        reads = (inside.ravel().astype(np.float32), columns.ravel())
        row_starts = np.arange(0, inside.size + 1, len(WINDOW))
        states = csr_array((*reads, row_starts), shape=(len(ids), len(parts))) @ parts
        np.maximum(states, 0, out=states)

        heed = np.exp((states @ self.attention).clip(-20, 20))
        heed /= np.bincount(owner, heed, len(sizes))[owner]
        heeded = csr_array((heed, places, starts), shape=(len(sizes), len(ids))) @ states
        shares = sizes[owner].astype(np.float32) ** -0.5
        summed = csr_array((shares, ids, starts), shape=(len(sizes), len(rows))) @ rows
        return np.hstack([summed, heeded])


def windows(owner: Ints) -> tuple[Ints, Ints]:
    """For each token and each of WINDOW: the token there, and whether it is of the same passage."""
    wanted = np.arange(len(owner))[:, None] + WINDOW
    neighbours = wanted.clip(0, len(owner) - 1)
    return neighbours, (neighbours == wanted) & (owner[neighbours] == owner[:, None])
