"""The passages that compete for one section, with the scorers that the chosen plugins give them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
import polars as pl

from cosum.data.arrays import Floats, Ints, Mask, Sparse
from cosum.data.memo import Memo
from cosum.data.passages import Passages
from cosum.data.scorers import Importance, Similarity


class Scoring(Protocol):
    def importance(self, candidates: "Candidates") -> Importance: ...
    def similarity(self, candidates: "Candidates") -> Similarity: ...


@dataclass(eq=False)
class Candidates(Memo):
    """Some `rows` of a batch: one entity, or one aspect or side of it.

    Picks and scores count within these candidates, from 0. `aspect` is a column of
    `passages.aspects.members`, or None. Only plugins that have `many_entities = True` are given
    candidates with `many_entities`; each entity's then compete among themselves.
    """

    passages: Passages
    rows: Ints
    scoring: Scoring
    aspect: int | None = None
    many_entities: bool = False

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def importance(self) -> Importance:
        """The chosen importance plugin's scorer for these candidates, made on first use."""
        return self.scoring.importance(self)

    @cached_property
    def similarity(self) -> Similarity:
        """The chosen similarity plugin's scorer for these candidates, made on first use."""
        return self.scoring.similarity(self)

    @cached_property
    def starts(self) -> Ints:
        """Where each entity's candidates start, and then where the last one's end."""
        if not self.many_entities:
            return np.array([0, len(self)])
        return np.flatnonzero(np.diff(self.passages.entity[self.rows], prepend=-1, append=-1))

    @cached_property
    def entity(self) -> Ints:
        """Each candidate's entity, numbered from 0."""
        return np.arange(len(self.starts) - 1).repeat(np.diff(self.starts))

    def total(self, values: Floats | Ints | Mask) -> Floats:
        """For each candidate, the sum of `values` over its entity."""
        return np.bincount(self.entity, values)[self.entity].astype(np.float64, copy=False)

    @cached_property
    def polarity(self) -> Floats:
        return self.passages.polarity[self.rows]

    @cached_property
    def review(self) -> Ints:
        """Each candidate's review, as a number that never falls along the rows."""
        return self.passages.review[self.rows]

    @cached_property
    def words(self) -> Ints:
        return self.passages.words[self.rows]

    @cached_property
    def bytes(self) -> Ints:
        return self.passages.bytes[self.rows]

    @cached_property
    def wording(self) -> Ints:
        return self.passages.wording[self.rows]

    @cached_property
    def counts(self) -> Sparse:
        """Candidates by the batch's terms."""
        return self.passages.counts[self.rows]

    @cached_property
    def weights(self) -> Sparse:
        """Candidates by the batch's terms, as the weighting stage rated them."""
        return self.passages.weights[self.rows]

    @cached_property
    def texts(self) -> pl.Series:
        return self.passages.texts.gather(self.rows)

    def text(self, index: int) -> str:
        return str(self.passages.texts.item(int(self.rows[index])))

    def on_side(self, side: int) -> Mask:
        """Which candidates are praise (1) or complaints (-1). Side 0 takes all."""
        return self.polarity * side > 0 if side else np.ones(len(self), dtype=bool)

    def subset(self, indices: Ints) -> "Candidates":
        """Some of these candidates, to be scored on their own."""
        return replace(self, rows=self.rows[indices])
