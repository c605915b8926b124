"""Does this passage say what that quote says? Unlike a cosine, the question has a direction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates, Floats, Ints, Passages, Similarity, Sparse, hookimpl, option
from cosum_plugins.text.mentions import mentions_of

QUALITY_WEIGHT = (1.0, 1.0, 0.8)
WHOLE_WEIGHT = 0.2
LONE_WEIGHT = 0.5
TERM_POWER = 0.0
FOCUS_POWER = 0.3
WHOLE_FOCUS = 0.4
TIE_POWER = 1.0
# Up to this many candidates, one table of all pairs is cheaper than a product for each pick.
SMALL_SET = 700


@dataclass
class Concepts:
    """How much of a quote's content a passage has, with synonyms joined."""

    same_point: float = option(0.55, "The nearness from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        mentions, passages = mentions_of(candidates.passages), candidates.passages
        rows = passages.derived(_places)[candidates.rows]
        lowest = rows.indices.min()
        shape = (len(candidates), rows.indices.max() - lowest + 1)
        structure = (rows.indices - lowest, rows.indptr)
        shares, ties = passages.derived(_shares)[rows.data], mentions.tie[rows.data]
        # Whatever else it says, praise of "this kettle" is praise of the kettle.
        focus = np.maximum(shares, WHOLE_FOCUS * mentions.is_whole[rows.data])
        matrices = (
            csr_array((v.astype(np.float32), *structure), shape=shape)
            for v in (shares, ties, focus)
        )
        return Coverage(*matrices, same_point=self.same_point)


def _places(passages: Passages) -> Sparse:
    """Passages by concepts; each entry is its own place among the mentions."""
    mentions = mentions_of(passages)
    starts = np.searchsorted(mentions.passage, np.arange(len(passages) + 1)).astype(np.int32)
    entries = (np.arange(len(mentions.passage)), mentions.concept.astype(np.int32), starts)
    return csr_array(entries, shape=(len(passages), mentions.width))


def _shares(passages: Passages) -> Floats:
    """Each mention's share of what its passage says."""
    mentions = mentions_of(passages)
    uses = np.bincount(mentions.concept)[mentions.concept]
    # A word that one passage alone has is more often a detail than the point.
    weight = (1 - (1 - LONE_WEIGHT) / np.sqrt(uses)) * _term_weights(passages)[mentions.term]
    # "Friendly and helpful" is hardly more to agree with than "friendly".
    qualities = np.bincount(mentions.passage, mentions.is_quality)[mentions.passage].clip(1)
    side = np.sign(passages.polarity).astype(np.int64)[mentions.passage]
    weight *= np.where(
        mentions.is_quality, np.take(QUALITY_WEIGHT, side + 1) / np.sqrt(qualities), 1
    )
    weight[mentions.is_whole] = WHOLE_WEIGHT
    weight *= mentions.tie**TIE_POWER
    return np.asarray(
        weight / np.bincount(mentions.passage, weight)[mentions.passage], dtype=np.float32
    )


def _term_weights(passages: Passages) -> Floats:
    """The weighting stage's mean for each term, around 1 and tempered; 1 for term -1."""
    weights, size = passages.weights, len(passages.terms)
    totals = np.bincount(weights.indices, np.abs(weights.data), size)
    means = totals / np.maximum(np.bincount(weights.indices, minlength=size), 1)
    typical = totals.sum() / max(weights.nnz, 1) or 1
    return np.append((means / typical).clip(0.25, 2) ** TERM_POWER, 1)


class Coverage(Similarity):
    """The share of the quote that the passage has, less a little if the passage is about more."""

    def __init__(self, shares: Sparse, ties: Sparse, focus: Sparse, *, same_point: float) -> None:
        super().__init__(shares, same_point)
        self._shares, self._ties, self._focus = shares, ties, focus

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        if self._shares.shape[0] > SMALL_SET:
            rows = slice(None) if passages is None else passages
            return _nearness(self._shares[quotes], self._focus[rows], self._ties[rows]).T
        table = self._all_pairs[quotes]
        return (table if passages is None else table[:, passages]).T

    @cached_property
    def _all_pairs(self) -> Floats:
        return _nearness(self._shares, self._focus, self._ties)


def _nearness(quotes: Sparse, shares: Sparse, ties: Sparse) -> Floats:
    """Quotes by passages. The two products have the same entries, in the same order."""
    covered: Any = quotes @ ties.T
    marks: Any = quotes.copy()
    marks.data[:] = 1
    focus: Any = marks @ shares.T
    covered.data *= focus.data**FOCUS_POWER
    return np.asarray(covered.toarray())
