"""A fitted JAO model: its word distributions, and the topics of a passage."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from cosum import Floats, Passages
from cosum_plugins.papers.manifold.documents import content_tokens


@dataclass(frozen=True)
class Topics:
    """`counts` is labels (fact, opinion) by topics by `terms`."""

    terms: pl.Series
    counts: Floats
    beta: float

    def profiles(self, terms: pl.Series) -> dict[str, Floats]:
        """Φ, as topics by these terms. `general` is the opinion words of all topics together."""
        factual, opinion = self._distributions(self.counts, terms)
        general = self._distributions(self.counts[1].sum(axis=0), terms)
        return {
            "factual": factual,
            "opinion": opinion,
            "general": np.broadcast_to(general, opinion.shape),
        }

    def shares(self, passages: Passages) -> Floats:
        """Passages by topics: p(t | passage) ∝ p(t) Π p(w | t). All 0 with no known word."""
        content, counts = passages.derived(content_tokens), self.counts.sum(axis=0)
        likelihood = self._distributions(counts, passages.terms)
        known = likelihood[0, content.term] > 0
        passage, term = content.passage[known], content.term[known]
        logs = np.column_stack(
            [np.bincount(passage, np.log(row[term]), len(passages)) for row in likelihood]
        ) + np.log(counts.sum(axis=1) + 1)
        odds = np.exp(logs - logs.max(axis=1, keepdims=True))
        has_words = np.bincount(passage, minlength=len(passages)) > 0
        return np.asarray(has_words[:, None] * odds / odds.sum(axis=1, keepdims=True))

    def _distributions(self, counts: Floats, terms: pl.Series) -> Floats:
        """(n_w + β) / (n + Vβ) along the last axis; 0 for a term that the model does not have."""
        smoothed = counts + self.beta
        known = terms.is_in(self.terms.implode()).to_numpy()
        table = np.zeros((*counts.shape[:-1], len(terms)))
        place = self.terms.search_sorted(terms.filter(known)).to_numpy()
        table[..., known] = smoothed[..., place] / smoothed.sum(axis=-1, keepdims=True)
        return table
