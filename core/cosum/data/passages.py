"""The passages of a batch of whole entities, as columns and sparse arrays."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum.data.arrays import Floats, Ints, Mask, Sparse
from cosum.data.locale import Locale
from cosum.data.memo import Memo
from cosum.data.scorers import Aspects
from cosum.data.tokens import Tokens, number


@dataclass(eq=False)
class Passages(Memo):
    """Sentences or clauses, grouped by entity and then by review, each review's in text order.

    `frame` has the reviews' columns, with `text` now the cleaned passage, and adds `row` (which
    text it was cut from), `start`, `end` and `words`. `term_of` maps each vocabulary entry to
    its place in `terms`, or to -1 for a stop word or punctuation. `weights`, `polarity`, `marks`
    and `aspects` are filled in by their stages, so `cosum_fit` does not see them. `prepared`
    has what `cosum_prepare` gave, if the batch was joined from parts.
    """

    locale: Locale
    frame: pl.DataFrame
    tokens: Tokens
    terms: pl.Series
    term_of: Ints
    weights: Sparse = field(init=False, repr=False)
    polarity: Floats = field(init=False, repr=False)
    marks: dict[str, Mask] = field(init=False, repr=False)
    aspects: Aspects | None = None
    prepared: dict[str, Any] = field(default_factory=dict, repr=False)

    def __len__(self) -> int:
        return self.frame.height

    @cached_property
    def texts(self) -> pl.Series:
        return self.frame["text"]

    @cached_property
    def entity(self) -> Ints:
        """Each passage's entity, numbered from 0 in this batch."""
        return self.frame["entity"].rle_id().to_numpy().astype(np.int64)

    @cached_property
    def review(self) -> Ints:
        """Each passage's review, numbered from 0 in this batch."""
        return self.frame["review"].rle_id().to_numpy().astype(np.int64)

    @cached_property
    def words(self) -> Ints:
        return self.frame["words"].to_numpy().astype(np.int64)

    @cached_property
    def bytes(self) -> Ints:
        return self.texts.str.len_bytes().to_numpy().astype(np.int64)

    @cached_property
    def wording(self) -> Ints:
        """Equal for passages with the same text."""
        return number(self.texts, ordered=False)[1]

    @cached_property
    def counts(self) -> Sparse:
        """Passages by terms: how often each has each."""
        kept = np.flatnonzero((self.term_of >= 0)[self.tokens.ids])
        starts = kept.searchsorted(self.tokens.starts).astype(np.int32)
        entries = (np.ones(len(kept)), self.term_of[self.tokens.ids[kept]], starts)
        counts = csr_array(entries, shape=(len(self), len(self.terms)))
        counts.sum_duplicates()
        return counts
