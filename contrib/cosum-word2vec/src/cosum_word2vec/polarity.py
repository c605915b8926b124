"""Veverka 2018, chapters 5 and 9.4: Σ (p^r − n^r), with p and n a word's cosines to each side."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
import polars as pl

from cosum import ConfigError, Floats, InputError, Locale, Passages, hookimpl, option, unit_rows
from cosum_word2vec.vectors import CentredVectors, word_counts


@dataclass(eq=False)
class _Poles(CentredVectors):
    list_file: ClassVar[str]

    power: float = option(1.0, "r: the higher, the less that distant words count.", min=0.1, max=20)

    relative: bool = option(
        False, "Give the thesis's scores: sums over the entity's largest, not chances."
    )

    typical: float = field(default=1, init=False, repr=False)
    poles: Floats | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        self.learn(passages)
        sides = [self.words(passages.locale, side) for side in (1, -1)]
        self.poles = np.array([self._pole(words, passages) for words in sides])
        self.typical = float(np.abs(self._sums(passages)).mean()) or 1

    @hookimpl
    def cosum_polarity(self, passages: Passages) -> Floats:
        sums = self._sums(passages)
        if not self.relative:
            # A sum near 0 is a toss-up; a typical one is taken to be right seven times in eight.
            return np.asarray((np.sign(sums) + np.tanh(sums / self.typical)) / 2)
        largest = np.zeros(passages.entity[-1] + 1)
        np.maximum.at(largest, passages.entity, np.abs(sums))
        return np.asarray(sums / np.where(largest > 0, largest, 1)[passages.entity])

    def _sums(self, passages: Passages) -> Floats:
        if self.poles is None:
            return np.zeros(len(passages))
        cosines = np.asarray(unit_rows(self.table(passages))) @ self.poles.T
        positive, negative = (np.sign(cosines) * np.abs(cosines) ** self.power).T
        return np.asarray(word_counts(passages) @ (positive - negative))

    def words(self, locale: Locale, side: int) -> list[str]:
        words = [word for word, score in locale.scores(self.list_file).items() if score * side > 0]
        if not words:
            raise ConfigError(
                f"The locale '{locale.code}' needs {self.list_file}, with lines of a word, a tab "
                "and a score, some above 0 and some below. Add it with --resources DIR."
            )
        return words

    def _pole(self, words: list[str], passages: Passages) -> Floats:
        """The mean of the words' unit vectors. A product with it is the mean cosine to them."""
        keys = pl.Series(words, dtype=pl.String)
        if self.file is None:
            used = passages.tokens.among(passages.locale.fold(keys))
            keys = self.keys(passages).filter(used).unique(maintain_order=True)
        vectors = np.asarray(unit_rows(self.look_up(keys)))
        if not vectors.any():
            listed = ", ".join(f"'{word}'" for word in words[:3]) + ", ..." * (len(words) > 3)
            raise InputError(
                f"There is no word vector for {listed} in {self.file or 'these reviews'}, so "
                "polarity cannot be measured. Name other vectors with the plugin's option 'file', "
                "or choose another polarity plugin."
            )
        return np.asarray(vectors[vectors.any(axis=1)].mean(axis=0))


@dataclass(eq=False)
class Seeds(_Poles):
    """How much nearer a passage's word vectors are to "good" than to "bad"."""

    list_file = "poles.tsv"

    positive: str | None = option(None, "Words for 'good', between commas. Default: the locale's.")
    negative: str | None = option(None, "Words for 'bad', between commas. Default: the locale's.")

    def words(self, locale: Locale, side: int) -> list[str]:
        given = self.positive if side > 0 else self.negative
        return (given or "").lower().replace(",", " ").split() or super().words(locale, side)


@dataclass(eq=False)
class Lexicon(_Poles):
    """How much nearer a passage's word vectors are to the lexicon's praise than to its blame."""

    list_file = "lexicon.tsv"
