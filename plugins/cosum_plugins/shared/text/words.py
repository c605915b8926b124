"""What the locale's lists say about each word of some tokenized texts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from cosum import Ints, Locale, Mask, Passages, Tokens
from cosum_plugins.shared.text.keys import Keys, keys_of
from cosum_plugins.shared.text.stemming import stem


@dataclass(eq=False)
class Words:
    """Masks and keys run over the vocabulary, unless they say "token"."""

    tokens: Tokens
    locale: Locale

    @classmethod
    def of_texts(cls, texts: pl.Series, locale: Locale) -> "Words":
        return cls(locale.tokenize(texts), locale)

    def listed(self, *names: str) -> Mask:
        """Is the word in one of these lists of the locale?"""
        return self.tokens.among(
            [word for name in names for word in self.locale.words(name).to_list()]
        )

    @cached_property
    def is_stop(self) -> Mask:
        return self.listed("stopwords")

    @cached_property
    def is_mark(self) -> Mask:
        """Punctuation, as opposed to words and emoji."""
        return self.tokens.vocabulary.str.contains(r"^[,;:.!?()…—–-]$").to_numpy()

    @cached_property
    def stems(self) -> pl.Series:
        """Function words stay whole, so that none falls together with a content word."""
        whole = pl.Series(self.is_stop | self.listed("negators"))
        return self.tokens.folded.zip_with(whole, stem(self.tokens.vocabulary, self.locale))

    @cached_property
    def keys(self) -> Keys:
        return keys_of(self.stems.to_list())

    @cached_property
    def token_keys(self) -> Keys:
        return self.keys[self.tokens.ids]

    def count(self, mask: Mask) -> Ints:
        """How many tokens of each text are such words."""
        places = np.flatnonzero(mask.take(self.tokens.ids))
        return np.bincount(self.tokens.owner[places], minlength=len(self.tokens))

    def token_at(self, offset: int) -> Ints:
        """Each text's word (not punctuation) at this place, negative from the end; else -1."""
        ids, starts = self._words_only
        places = (starts[:-1] if offset >= 0 else starts[1:]) + offset
        inside = (places >= starts[:-1]) & (places < starts[1:])
        return ids[np.where(inside, places, -1)]

    def has_at(self, offset: int, mask: Mask) -> Mask:
        """Is each text's word at this place such a word?"""
        found: Mask = np.append(mask, False)[self.token_at(offset)]
        return found

    @cached_property
    def _words_only(self) -> tuple[Ints, Ints]:
        is_word = self.tokens.is_word.take(self.tokens.ids)
        marks = np.bincount(self.tokens.owner[~is_word], minlength=len(self.tokens))
        ids = np.append(self.tokens.ids.take(is_word.nonzero()[0]), -1)
        return ids, self.tokens.starts - np.append(0, marks.cumsum())


def _words(passages: Passages) -> Words:
    return Words(passages.tokens, passages.locale)


def words_of(passages: Passages) -> Words:
    return passages.derived(_words)
