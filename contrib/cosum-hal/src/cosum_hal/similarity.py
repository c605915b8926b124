"""A passage is the mean of its terms' rows in the HAL space."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Candidates, Passages, Similarity, Sparse, hookimpl, option, unit_rows
from cosum_hal.space import above_chance, cooccurrences, strongest


@dataclass(eq=False)
class Hal:
    """Passages are alike when their words keep the same company in the collection (HAL)."""

    window: int = option(5, "The greatest distance between two neighbours.", min=1, max=100)
    neighbours: int | None = option(
        50, "Keep each word's N strongest neighbours. None keeps all, in far more memory.", min=1
    )
    raw: bool = option(False, "Use the sums as they are, though frequent words then dominate.")
    same_point: float = option(0.5, "The cosine from which a passage is evidence.", min=0, max=1)

    terms: pl.Series | None = field(default=None, init=False, repr=False)
    space: Sparse | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        space = cooccurrences(passages, self.window)
        if not self.raw:
            space = above_chance(space)
        if self.neighbours is not None:
            space = strongest(space, self.neighbours)
        self.terms = passages.terms
        self.space = csr_array(space if self.raw else unit_rows(space))

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        # The sum has the mean's cosines.
        vectors = candidates.counts @ candidates.passages.derived(self._term_vectors)
        return Similarity(vectors, self.same_point)

    def _term_vectors(self, passages: Passages) -> Sparse:
        """A row for each of the batch's terms: zero for one that the fit did not see."""
        if self.terms is None or self.space is None or self.terms.is_empty():
            return csr_array((len(passages.terms), 1))
        places = passages.terms.replace_strict(self.terms, np.arange(len(self.terms)), default=-1)
        known = np.flatnonzero(places.to_numpy() >= 0)
        cells = (known, places.to_numpy()[known])
        lookup = csr_array((np.ones(len(known)), cells), shape=(len(places), len(self.terms)))
        return csr_array(lookup @ self.space)
