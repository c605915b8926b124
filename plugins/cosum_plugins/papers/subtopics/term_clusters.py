"""Mishenin 2011: aspects as clusters of terms that share passages."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Aspects, Floats, Ints, Mask, Passages, Sparse, hookimpl, number, option
from cosum_plugins.papers.subtopics.clusters import find_clusters
from cosum_plugins.papers.subtopics.filtering import by_group, only_columns, wordy_counts
from cosum_plugins.papers.subtopics.mixture import block_weights, heaviest
from cosum_plugins.papers.subtopics.settings import ClusterOptions
from cosum_plugins.papers.subtopics.words import commonest_forms
from cosum_plugins.shared.text.concepts import concept_spans, names_whole
from cosum_plugins.shared.text.nouns import noun_cues
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.stages.aspects.auto import LEAST_NOUN_SHARE

WORDS_IN_NAME = 3
# A further word joins a name if it is used this often, relative to the first.
NAME_SHARE = 0.25
LEAST_TELLING_SHARE = 0.25


@dataclass
class TermClusters(ClusterOptions):
    """Clusters of the collection's terms that are mentioned together (Mishenin)."""

    fewest_reviews: int = option(2, "The reviews that one product's aspect needs.", min=1)
    _terms: pl.DataFrame | None = field(default=None, init=False, repr=False)
    _emissions: Floats = field(default_factory=lambda: np.zeros((0, 0)), init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        counts = wordy_counts(passages)
        if not self.literal:
            # Shared opinion words would join all that is "great", whatever it is.
            counts = only_columns(counts, _telling_share(passages) >= LEAST_TELLING_SHARE)
        clusters = find_clusters(counts, passages.review, self)
        if clusters is None:
            return
        terms = {
            "term": passages.terms,
            "form": commonest_forms(passages),
            "noun": _nouns(passages),
        }
        self._terms = pl.DataFrame(terms)[clusters.kept].with_columns(cluster=clusters.labels)
        self._emissions = clusters.emissions

    @hookimpl
    def cosum_aspects(self, passages: Passages) -> Aspects:
        if self._terms is None:
            return Aspects([], csr_array((len(passages), 0)))
        columns = passages.terms.to_frame("term").with_row_index("column")
        terms = self._terms.with_row_index().join(columns, "term", maintain_order="left")
        terms = terms.filter(pl.col("noun") | self.literal)
        counts = passages.counts[:, terms["column"].to_numpy()]
        weights = block_weights(counts, self._emissions[terms["index"].to_numpy()])
        passage, cluster = np.nonzero(heaviest(weights, self.near))
        members = (
            pl.DataFrame({"passage": passage, "cluster": cluster})
            .with_columns(entity=passages.entity[passage], review=passages.review[passage])
            .filter(pl.col("review").n_unique().over("entity", "cluster") >= self.fewest_reviews)
            .join(_names(by_group(counts, passages.entity), terms), ["entity", "cluster"])
        )
        names, column = number(members["name"])
        passage, cluster = members["passage"].to_numpy(), members["cluster"].to_numpy()
        shape = (len(passages), len(names))
        return Aspects(
            names.to_list(), csr_array((weights[passage, cluster], (passage, column)), shape)
        )


def _names(uses: Sparse, terms: pl.DataFrame) -> pl.DataFrame:
    """Each entity calls a cluster by the nouns of it that its own reviews use most."""
    entries, often = uses.tocoo(), pl.col("uses")
    found = terms[entries.col].with_columns(entity=entries.row.astype(np.int64), uses=entries.data)
    words = pl.col("form").filter(often >= NAME_SHARE * often.first()).head(WORDS_IN_NAME)
    return (
        found.sort("noun", "uses", "form", descending=[True, True, False])
        .group_by("entity", "cluster")
        .agg(name=words.str.join(", "))
    )


def _telling_spans(passages: Passages) -> tuple[Ints, Ints]:
    """The concepts that are neither an opinion nor the product itself, as ranges of tokens."""
    start, end, _ = passages.derived(concept_spans)
    is_opinion = opinions_of(passages).word_score[passages.tokens.ids[end - 1]] != 0
    telling = ~is_opinion & ~passages.derived(names_whole)
    return start[telling], end[telling]


def _telling_share(passages: Passages, weights: Floats | None = None) -> Floats:
    """For each term, the share of its uses that end such a concept."""
    _, end = passages.derived(_telling_spans)
    # Shifted by one, because a stop word's term is -1.
    term = passages.term_of[passages.tokens.ids[end - 1]] + 1
    totals = np.bincount(term, weights, len(passages.terms) + 1)[1:]
    return np.asarray(totals / passages.counts.sum(axis=0))


def _nouns(passages: Passages) -> Mask:
    cues = noun_cues(passages, *passages.derived(_telling_spans))
    return _telling_share(passages, cues) >= LEAST_NOUN_SHARE
