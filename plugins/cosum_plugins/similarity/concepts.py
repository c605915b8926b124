"""Does this passage say what that quote says? Unlike a cosine, the question has a direction."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates, Floats, Ints, Passages, Similarity, Sparse, hookimpl, option
from cosum_plugins.text.concepts import mentions_of

OPINION_WEIGHT = 1.0
WHOLE_WEIGHT = 0.2
LONE_WEIGHT = 0.5
TERM_POWER = 0.0
FOCUS_POWER = 0.2
# Up to this many candidates, one table of all pairs is cheaper than a product for each pick.
SMALL_SET = 700


@dataclass
class Concepts:
    """How much of a quote's content a passage has, with synonyms joined."""

    same_point: float = option(0.55, "The nearness from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        weights = candidates.passages.derived(_concept_weights)[candidates.rows]
        lowest = weights.indices.min()
        shape = (len(candidates), weights.indices.max() - lowest + 1)
        own = csr_array((weights.data, weights.indices - lowest, weights.indptr), shape=shape)
        return Coverage(own, self.same_point)


def _concept_weights(passages: Passages) -> Sparse:
    """Passages by concepts; each row sums to 1."""
    mentions = mentions_of(passages)
    uses = np.bincount(mentions.concept)[mentions.concept]
    # A word that one passage alone has is more often a detail than the point.
    weight = 1 - (1 - LONE_WEIGHT) / np.sqrt(uses)
    weight *= (
        np.where(mentions.is_opinion, OPINION_WEIGHT, 1) * _term_weights(passages)[mentions.term]
    )
    weight[mentions.is_whole] = WHOLE_WEIGHT
    weight /= np.bincount(mentions.passage, weight)[mentions.passage]
    starts = np.searchsorted(mentions.passage, np.arange(len(passages) + 1)).astype(np.int32)
    entries = (weight.astype(np.float32), mentions.concept.astype(np.int32), starts)
    return csr_array(entries, shape=(len(passages), mentions.width))


def _term_weights(passages: Passages) -> Floats:
    """The weighting stage's mean for each term, around 1 and tempered; 1 for term -1."""
    weights, size = passages.weights, len(passages.terms)
    totals = np.bincount(weights.indices, np.abs(weights.data), size)
    means = totals / np.maximum(np.bincount(weights.indices, minlength=size), 1)
    typical = totals.sum() / max(weights.nnz, 1) or 1
    return np.append((means / typical).clip(0.25, 2) ** TERM_POWER, 1)


class Coverage(Similarity):
    """The share of the quote that the passage has, less a little if the passage is about more."""

    def __init__(self, shares: Sparse, same_point: float) -> None:
        super().__init__(shares, same_point)
        self._shares = shares

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        if self._shares.shape[0] > SMALL_SET:
            rows = self._shares if passages is None else self._shares[passages]
            return _nearness(self._shares[quotes], rows).T
        table = self._all_pairs[quotes]
        return (table if passages is None else table[:, passages]).T

    @cached_property
    def _all_pairs(self) -> Floats:
        return _nearness(self._shares, self._shares)


def _nearness(quotes: Sparse, passages: Sparse) -> Floats:
    """Quotes by passages. The two products have the same entries, in the same order."""
    present: Any = passages.copy()
    present.data[:] = 1
    covered: Any = quotes @ present.T
    marks: Any = quotes.copy()
    marks.data[:] = 1
    focus: Any = marks @ passages.T
    covered.data *= focus.data**FOCUS_POWER
    return np.asarray(covered.toarray())
