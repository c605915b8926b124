"""How alike two passages are: mostly by their meaning, and a little by their words."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.sparse import csr_array, hstack

from cosum import (
    Candidates,
    Floats,
    Ints,
    Matrix,
    Passages,
    Similarity,
    Sparse,
    hookimpl,
    option,
    unit_rows,
)
from cosum_plugins.default.groups import FEW_REVIEWS
from cosum_plugins.default.meaning.model import readings_of
from cosum_plugins.shared.ranges import ranges
from cosum_plugins.shared.text.concepts import concept_count, concept_spans

WORDS_SHARE = 0.35
# All that is said of one product shares its name and topic, which must not pass for a shared
# point. Not all of the mean goes: where most reviews make one point, the mean is that point.
CENTRE = 0.6
# Passages at a time: a large product's vectors take too much memory to be copied whole.
CHUNK = 8192


@dataclass
class Concepts:
    """The cosine of two passages' meanings, with that of their words and synonyms."""

    same_point: float = option(0.35, "The nearness from which a passage is evidence.", min=0, max=1)
    many_entities: ClassVar = True

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        passages = candidates.passages
        words, readings = passages.derived(concept_vectors), readings_of(passages)
        meanings = readings.steps if readings else None
        # The whole of a large batch is not to be copied.
        if len(rows := candidates.rows) != len(passages) or (np.diff(rows) != 1).any():
            words, meanings = words[rows], None if meanings is None else meanings[rows]
        topics = 3 * candidates.entity + np.sign(candidates.polarity).astype(np.int64) + 1
        return blend(meanings, words, topics, self.same_point)


def blend(meanings: Ints | None, words: Sparse, topics: Ints, same_point: float) -> Similarity:
    """Passages with the same number in `topics` are centred together.

    A language with no model of meaning goes by the words alone.
    """
    if meanings is None:
        return Similarity(words, same_point)
    return _Blend(meanings, topics, words, same_point)


def concept_vectors(passages: Passages) -> Sparse:
    """Unit rows over the concepts, each weighed as the weighting stage weighs its first word."""
    weights, size = passages.weights, len(passages.terms)
    totals = np.bincount(weights.indices, np.abs(weights.data), size)
    means = totals / np.bincount(weights.indices, minlength=size).clip(1)
    # A phrase may begin with a stop word, whose term is -1.
    means = np.append(means, totals.sum() / max(weights.nnz, 1)).astype(np.float32)
    start, _, concept = passages.derived(concept_spans)
    values = means[passages.term_of[passages.tokens.ids[start]]]
    cells, shape = (passages.tokens.owner[start], concept), (len(passages), concept_count(passages))
    vectors: Sparse = csr_array(unit_rows(csr_array((values, cells), shape=shape)))
    vectors.data = vectors.data.astype(np.float32)
    return vectors


def _topic_means(meanings: Ints, topics: Ints) -> Floats:
    """The mean of a few passages says little about the topic, so it is shrunk towards zero."""
    sizes = np.bincount(topics, minlength=1)
    entries = (np.ones(len(topics), np.float32), topics, np.arange(len(topics) + 1))
    members = csr_array(entries, shape=(len(topics), len(sizes)))
    sums = np.zeros((len(sizes), meanings.shape[1]), np.float32)
    for start in range(0, len(topics), CHUNK):
        sums += np.asarray(members[start : start + CHUNK].T @ meanings[start : start + CHUNK])
    sums /= sizes[:, None] + FEW_REVIEWS
    return sums


class _Blend(Similarity):
    """The two parts stay apart, as one is dense and the other sparse."""

    def __init__(self, meanings: Ints, topics: Ints, words: Sparse, same_point: float) -> None:
        self._steps, self._topics, self._words = meanings, topics, words
        self._centres, self.same_point = CENTRE * _topic_means(meanings, topics), same_point

    def __len__(self) -> int:
        return len(self._steps)

    def _meanings(self, rows: Ints | slice) -> Floats:
        centred: Floats = self._steps[rows].astype(np.float32)
        centred -= self._centres[self._topics[rows]]
        centred *= (np.einsum("ij,ij->i", centred, centred) ** -0.5)[:, None]
        return centred

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        meanings = self._meanings(slice(None)) * (1 - WORDS_SHARE) ** 0.5
        parts = [csr_array(meanings, dtype=np.float64), self._words * WORDS_SHARE**0.5]
        return unit_rows(csr_array(hstack(parts)))

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        rows = np.arange(len(self)) if passages is None else passages
        quote, entries = self._entries(quotes)
        words = (quote, self._words.indices[entries], self._words.data[entries])
        return self._to(rows, self._meanings(quotes), *self._dense(*words, len(quotes)))

    def to_sums(self, passages: Ints, quotes: Ints, shares: Floats) -> Floats:
        weights = csr_array(shares.T)
        sums = (weights @ self._words[quotes]).tocoo()
        words = self._dense(sums.row, sums.col, sums.data, shares.shape[1])
        return self._to(passages, weights @ self._meanings(quotes), *words)

    def _dense(
        self, column: Ints, concepts: Ints, values: Floats, width: int
    ) -> tuple[Ints, Floats]:
        """Each concept's line in a table by columns. The unused share an empty one."""
        is_used = np.zeros(self._words.shape[1], bool)
        is_used[concepts] = True
        used, lines = is_used.nonzero()[0], np.zeros(len(is_used), np.int32)
        lines[used] = np.arange(1, len(used) + 1)
        words = np.zeros((len(used) + 1, width), np.float32)
        words[lines[concepts], column] = WORDS_SHARE * values
        return lines, words

    def _entries(self, rows: Ints) -> tuple[Ints, Ints]:
        # Indexing the sparse array itself takes longer than a product's whole table.
        return ranges(self._words.indptr[rows], self._words.indptr[rows + 1])

    def _to(self, rows: Ints, meanings: Floats, lines: Ints, words: Floats) -> Floats:
        row, entries = self._entries(rows)
        starts = row.searchsorted(np.arange(len(rows) + 1)).astype(np.int32)
        own = (self._words.data[entries], lines[self._words.indices[entries]], starts)
        table: Floats = self._meanings(rows) @ ((1 - WORDS_SHARE) * meanings).T
        table += csr_array(own, shape=(len(rows), len(words))) @ words
        return table
