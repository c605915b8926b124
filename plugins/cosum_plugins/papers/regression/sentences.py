"""What the features count: the terms of the sentences that compete with each other."""

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates, Floats, Ints


class Sentences:
    """`owner`, `term` and `count` list the entries of the sentences-by-terms table.

    Terms are numbered afresh, still alphabetically, so that no cost grows with the batch.
    """

    def __init__(self, candidates: Candidates) -> None:
        counts = candidates.counts
        self.size = len(candidates)
        self.owner = np.repeat(np.arange(self.size), np.diff(counts.indptr))
        self.term = np.unique(counts.indices, return_inverse=True)[1]
        self.count = counts.data.astype(np.float64)
        self.length = self.sum(self.count)
        self.frequency = np.bincount(self.term, self.count)
        self.spread = np.bincount(self.term)

    def sum(self, entries: Floats) -> Floats:
        """A value for each entry, added up by sentence."""
        return np.bincount(self.owner, entries, self.size).astype(np.float64)

    def shares(self) -> Floats:
        """For each entry, its term's relative frequency in all the sentences."""
        return np.asarray(self.frequency[self.term] / max(self.length.sum(), 1))

    def presence(self) -> csr_array:
        shape = (self.size, len(self.spread))
        return csr_array((np.ones(len(self.term)), (self.owner, self.term)), shape=shape)


def term_sequence(candidates: Candidates) -> tuple[Ints, Ints]:
    """The candidates' terms in text order, without stop words, and the candidate of each."""
    passages, rows = candidates.passages, candidates.rows
    starts = passages.tokens.starts[rows]
    sizes = passages.tokens.starts[rows + 1] - starts
    owner = np.repeat(np.arange(len(rows)), sizes)
    places = np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner]
    terms = passages.term_of[passages.tokens.ids[places]].astype(np.int64)
    return terms[terms >= 0], owner[terms >= 0]
