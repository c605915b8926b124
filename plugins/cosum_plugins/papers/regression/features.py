"""Luo et al.'s seven basic, five entropy and three relevance features."""

from dataclasses import dataclass

import numpy as np

from cosum import Candidates, ConfigError, Floats, Ints, Mask, suggest
from cosum_plugins.papers.regression.choices import CHOICES
from cosum_plugins.papers.regression.sentences import Sentences, term_sequence
from cosum_plugins.shared.graphs.ordered import OrderedGraph
from cosum_plugins.shared.graphs.walks import Graph, reciprocal

BASIC = ("position", "length", "likelihood", "thematic", "low-frequency", "keywords", "shared")
MOST_FREQUENT = 10


@dataclass(frozen=True)
class Features:
    """The basic features, with at most one entropy and one relevance. See CHOICES."""

    entropy: str = "tfisf"
    relevance: str = "backward"
    relative: str = "normalized"
    symmetric: str = "lengths"
    ordered: bool = False
    scale: str = "entity"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise ConfigError(f"Unknown {name} '{value}'. {suggest(str(value), choices)}")

    @property
    def names(self) -> list[str]:
        added = {"entropy": self.entropy, "relevance": self.relevance}
        return [*BASIC, *(name for name, kind in added.items() if kind != "none")]

    def raw(self, candidates: Candidates) -> Floats:
        """Candidates by `names`."""
        sentences = Sentences(candidates)
        columns = _basic(candidates, sentences)
        if self.entropy != "none":
            columns.append(self._entropy(sentences))
        if self.relevance != "none":
            columns.append(self._relevance(sentences))
        return np.column_stack(columns)

    def table(self, candidates: Candidates) -> Floats:
        """What a model takes: `raw`, standardized among these candidates if `scale` says so."""
        table = self.raw(candidates)
        if self.scale == "training":
            return table
        return np.asarray((table - table.mean(axis=0)) / deviations(table))

    def _entropy(self, sentences: Sentences) -> Floats:
        if self.entropy == "relative":
            shares = sentences.shares()
            if self.relative == "normalized":
                return _entropy_of(sentences, shares)
            if self.relative == "raw":
                return sentences.sum(-shares * np.log(shares))
            distinct = sentences.sum(np.ones(len(shares)))
            return sentences.sum(-np.log(shares)) * reciprocal(distinct)
        weights = sentences.count
        if self.entropy.endswith("tfisf"):
            weights = weights * np.log(sentences.size / sentences.spread[sentences.term])
        entropy = _entropy_of(sentences, weights)
        is_average = self.entropy.startswith("average")
        return entropy * reciprocal(sentences.length) if is_average else entropy

    def _relevance(self, sentences: Sentences) -> Floats:
        length, presence = sentences.length, sentences.presence()
        overlaps: Graph | OrderedGraph
        if self.ordered and self.relevance != "symmetric":
            overlaps = OrderedGraph(presence, later=self.relevance == "forward")
        else:
            overlaps = Graph(presence)
        if self.relevance == "forward":
            return overlaps @ reciprocal(length)
        if self.relevance == "backward":
            return (overlaps @ np.ones(sentences.size)) * reciprocal(length)
        # The sum of two lengths does not factor, so the other sentences go length by length.
        sizes = np.log(length.clip(min=1)) if self.symmetric == "logs" else length
        total = np.zeros(sentences.size)
        for size in np.unique(sizes):
            total += (overlaps @ (sizes == size).astype(np.float64)) * reciprocal(sizes + size)
        return total


def deviations(table: Floats) -> Floats:
    """Each column's standard deviation, or 1 where it varies by no more than rounding."""
    spread = table.std(axis=0)
    return np.where(spread > 1e-9, spread, 1)


def _basic(candidates: Candidates, sentences: Sentences) -> list[Floats]:
    first_of_review = np.searchsorted(candidates.passages.review, candidates.review)
    term, count = sentences.term, sentences.count
    return [
        1 / (candidates.rows - first_of_review + 1),
        sentences.length,
        sentences.sum(count * np.log(sentences.shares())),
        sentences.sum(count * _most_frequent(sentences.frequency)[term]),
        sentences.sum(count * (sentences.frequency[term] == 1)),
        _keywords(candidates),
        sentences.sum((sentences.spread[term] > 1).astype(np.float64)),
    ]


def _keywords(candidates: Candidates) -> Floats:
    terms, owner = term_sequence(candidates)
    within = owner[1:] == owner[:-1]
    pairs = (terms[:-1] * len(candidates.passages.terms) + terms[1:])[within]
    _, bigram, frequency = np.unique(pairs, return_inverse=True, return_counts=True)
    is_keyword = _most_frequent(frequency) & (frequency > 1)
    return np.bincount(owner[1:][within], is_keyword[bigram], len(candidates)).astype(np.float64)


def _most_frequent(frequency: Floats | Ints) -> Mask:
    """Ties go to the earlier entry, which is the earlier in the alphabet."""
    chosen = np.zeros(len(frequency), dtype=bool)
    chosen[np.argsort(-frequency, kind="stable")[:MOST_FREQUENT]] = True
    return chosen


def _entropy_of(sentences: Sentences, weights: Floats) -> Floats:
    shares = weights * reciprocal(sentences.sum(weights))[sentences.owner]
    return sentences.sum(-shares * np.log(np.where(shares > 0, shares, 1)))
