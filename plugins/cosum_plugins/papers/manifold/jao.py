"""Xu et al. 2014: aspects as the topics of a joint aspect and opinion (JAO) model."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from cosum import Aspects, ConfigError, Ints, Passages, hookimpl, option
from cosum_plugins.papers.manifold.documents import (
    clause_numbers,
    content_tokens,
    virtual_documents,
)
from cosum_plugins.papers.manifold.gibbs import sample
from cosum_plugins.papers.manifold.names import NO_TOPIC, match_topics, name_topics, seeded_tokens
from cosum_plugins.papers.manifold.topics import Topics
from cosum_plugins.stages.aspects.seeds import read_seeds

# In a small collection, `min_count` is lowered until there are so many virtual documents.
DOCUMENTS_PER_TOPIC = 10


@dataclass
class Jao:
    """Topics of the whole collection, each with its factual and its opinion words (Xu et al.)."""

    file: Path | None = option(None, "Seed words that name the topics. --aspects sets it.")
    anchor: bool = option(True, "Hold seed words in their aspect's topic while sampling.")
    topics: int = option(14, "How many topics (T).", min=1, max=500)
    sweeps: int = option(100, "Gibbs sweeps.", min=1)
    alpha: float | None = option(None, "The prior on a document's topics. None is 50/T.", min=1e-6)
    beta: float = option(0.1, "The prior on a topic's words.", min=1e-6)
    trust: float = option(0.95, "How surely the lexicon tells opinion words (π).", min=0.5, max=1)
    min_count: int = option(20, "The uses from which a word has a virtual document.", min=1)
    most_tokens: int = option(1_500_000, "Sample clauses beyond so many virtual tokens.", min=1000)
    least_share: float = option(
        0.3, "The probability from which a passage is in a topic. 0 puts all in each.", min=0, max=1
    )
    seed: int = option(0, "The random seed.", min=0)
    _seeds: dict[str, list[str]] = field(default_factory=dict, init=False, repr=False)
    _model: Topics | None = field(default=None, init=False, repr=False)
    _topic_of: dict[str, int] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        self._seeds = read_seeds(self.file) if self.file else {}
        if len(self._seeds) >= self.topics:
            raise ConfigError(
                f"{self.file} has {len(self._seeds)} aspects, and other words need a topic too. "
                f"Use --set jao.topics={2 * len(self._seeds)}."
            )

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        seeded = seeded_tokens(passages, self._seeds)
        self._model = self._sample(passages, seeded if self.anchor else np.full(len(seeded), -1))
        if not self._seeds:
            self._topic_of = name_topics(self._model, passages)
            return
        size = len(self._seeds)
        topics = range(size) if self.anchor else match_topics(self._model, passages, seeded, size)
        self._topic_of = {
            name: topics[aspect] if aspect in seeded else NO_TOPIC
            for aspect, name in enumerate(self._seeds)
        }

    @hookimpl
    def cosum_aspects(self, passages: Passages) -> Aspects:
        if self._model is None:
            self.cosum_fit(passages)
            return self.cosum_aspects(passages)
        topics = np.array([*self._topic_of.values()], dtype=np.int64)
        exists = topics != NO_TOPIC
        shares = self._model.shares(passages)[:, topics]
        members = (shares >= self.least_share) * shares.clip(min=1e-9) * exists
        profiles = self._model.profiles(passages.terms)
        return Aspects(
            list(self._topic_of),
            csr_array(members),
            {name: table[topics] * exists[:, None] for name, table in profiles.items()},
            keep_empty=bool(self._seeds),
        )

    def _sample(self, passages: Passages, anchor: Ints) -> Topics:
        content, rng = passages.derived(content_tokens), np.random.default_rng(self.seed)
        used, term, uses = np.unique(content.term, return_inverse=True, return_counts=True)
        commonest = np.sort(uses)[-DOCUMENTS_PER_TOPIC * self.topics :]
        is_head = uses >= commonest.min(initial=self.min_count)
        documents = virtual_documents(
            term, clause_numbers(passages), is_head, self.most_tokens, rng
        )
        token = documents.indices
        prior = np.where(content.is_opinion[token], self.trust, 1 - self.trust)
        counts = sample(
            documents.indptr,
            term[token],
            prior,
            anchor[token],
            (self.topics, len(used)),
            self.alpha or 50 / self.topics,
            self.beta,
            self.sweeps,
            rng,
        )
        return Topics(passages.terms.gather(used), counts, self.beta)
