"""Ozsoy et al. 2010; Veverka 2018, 7.2.1: `tfidf`, with entries not above their row's mean at 0."""

from dataclasses import dataclass

import numpy as np

from cosum import Passages, Sparse, hookimpl
from cosum_plugins.shared.frequencies import with_entries
from cosum_plugins.stages.weighting.tfidf import TfIdf

ROUNDING = 1e-9


@dataclass
class ModifiedTfIdf(TfIdf):
    """TF-IDF, kept only where it is above the term's mean over the entity's sentences."""

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        weights = super().cosum_weight(passages)
        # Each entity has its own matrix, so a row is one term in one entity.
        entity = np.repeat(passages.entity, np.diff(weights.indptr))
        _, row = np.unique(entity * len(passages.terms) + weights.indices, return_inverse=True)
        means = np.bincount(row, weights.data)[row] / np.bincount(passages.entity)[entity]
        return with_entries(weights, np.where(weights.data > means + ROUNDING, weights.data, 0))
