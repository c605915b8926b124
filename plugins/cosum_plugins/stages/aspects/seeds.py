"""The user's own aspects, from seed words."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Aspects, ConfigError, Floats, Locale, Passages, hookimpl, option, read_toml
from cosum_plugins.shared.text.concepts import concept_spans, synonyms_of
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.words import words_of

# A word is related to an aspect if it meets that aspect's seeds this often and this exclusively.
FEWEST_MEETINGS = 4
LEAST_SHARE = 0.6
LEAST_RATE = 0.4
RELATED_WEIGHT = 0.5


def read_seeds(path: Path | None) -> dict[str, list[str]]:
    """An aspects file: `name = ["seed", "words"]`."""
    if path is None:
        raise ConfigError("Name the file of seed words with --aspects FILE.")
    seeds = read_toml(path)
    for name, words in seeds.items():
        if not (
            words
            and isinstance(words, list)
            and all(isinstance(w, str) and w.strip() for w in words)
        ):
            raise ConfigError(f'{path}: write each aspect as {name} = ["seed", "words"].')
    if not seeds:
        raise ConfigError(f'{path} has no aspects. Write each as name = ["seed", "words"].')
    return seeds


@dataclass
class Seeds:
    """Your own aspects: the passages that have their seed words."""

    file: Path | None = option(None, 'A TOML file of name = ["seed", "words"]. --aspects sets it.')
    widen: bool = option(False, "Also use synonyms, and words that keep the seeds' company.")
    _seeds: dict[str, list[str]] = field(default_factory=dict, init=False, repr=False)
    _related: list[pl.Series] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        self._seeds = read_seeds(self.file)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        if not self.widen:
            return
        seeded, has_term = self._seed_hits(passages) > 0, _content_terms(passages)
        meetings = has_term.T @ seeded.astype(np.float64)
        uses = has_term.sum(axis=0)[:, None]
        related = (meetings >= FEWEST_MEETINGS) & (meetings >= LEAST_RATE * uses)
        related &= meetings >= LEAST_SHARE * meetings.sum(axis=1, keepdims=True)
        related &= meetings >= 2 * seeded.mean(axis=0) * uses
        self._related = [passages.terms.filter(column) for column in related.T]

    @hookimpl
    def cosum_aspects(self, passages: Passages) -> Aspects:
        hits = self._seed_hits(passages)
        if self._related:
            related = [passages.terms.is_in(terms.implode()).to_numpy() for terms in self._related]
            hints = _content_terms(passages) @ np.column_stack(related).astype(np.float64)
            unseeded = ~hits.any(axis=1, keepdims=True)
            hits += (
                unseeded
                * (hints == hints.max(axis=1, keepdims=True))
                * hints.clip(0, 1)
                * RELATED_WEIGHT
            )
        shares = hits / np.maximum(hits.sum(axis=1, keepdims=True), 1)
        return Aspects(list(self._seeds), csr_array(shares), keep_empty=True)

    def _seed_hits(self, passages: Passages) -> Floats:
        """Passages by aspects: how many seeds each has."""
        words = words_of(passages)
        hits = np.zeros((len(passages), len(self._seeds)))
        for column, entries in enumerate(self._entries(passages.locale)):
            found = Phrases(entries, passages.locale).match(words)
            hits[:, column] = np.bincount(passages.tokens.owner[found.start], minlength=len(hits))
        return hits

    def _entries(self, locale: Locale) -> list[list[str]]:
        """Each aspect's seeds and their synonyms. Another aspect's seed is never a synonym."""
        taken = {word.lower() for words in self._seeds.values() for word in words}
        return [
            [*words, *(s for s in synonyms_of(words, locale) if self.widen and s not in taken)]
            for words in self._seeds.values()
        ]


def _content_terms(passages: Passages) -> csr_array:
    """Passages by terms: 1 where a passage has a term that is not an empty word."""
    terms = passages.term_of[passages.tokens.ids[passages.derived(concept_spans).start]]
    is_content = np.bincount(terms[terms >= 0], minlength=len(passages.terms)) > 0
    counts = passages.counts
    entries = is_content[counts.indices].astype(np.float64)
    return csr_array((entries, counts.indices, counts.indptr), shape=counts.shape)
