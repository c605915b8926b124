"""The locale's polarity lexicon, ready for matching."""

from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from cosum import Floats, Ints, Locale
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.words import Words

LEXICON_FILE = "lexicon.tsv"


def read_lexicon(locale: Locale) -> dict[str, float]:
    """Each word or phrase of the locale's lexicon, with its score from -2 to 2."""
    return locale.scores(LEXICON_FILE)


def _emoji() -> dict[str, float]:
    lines = Path(__file__).with_name("emoji.tsv").read_text("utf-8").splitlines()[1:]
    rows = (line.split() for line in lines)
    return {symbol: float(score) for score, *symbols in rows for symbol in symbols}


class Lexicon:
    def __init__(self, locale: Locale) -> None:
        scores = _emoji() | read_lexicon(locale)
        self.entries = list(scores)
        self.scores: Floats = np.array([*scores.values(), 0.0])  # entry -1 scores 0
        self.phrases = Phrases(self.entries, locale)
        tokens = self.phrases.words.tokens
        singles = np.flatnonzero(self.phrases.lengths == 1)
        ids = tokens.ids[tokens.starts[singles]]
        forms = pl.DataFrame({"form": tokens.folded.gather(ids), "entry": singles})
        self._forms = forms.unique("form", keep="first")
        # A stem that both sides share says nothing about its other forms.
        by_stem = self.phrases.single(self.phrases.words.keys[ids])
        self._disputed = by_stem[self.scores[by_stem] * self.scores[singles] < 0]

    def exact(self, words: Words) -> Ints:
        """Each word's entry if the lexicon has that very form, else -1."""
        forms, entries = self._forms["form"], self._forms["entry"]
        return words.tokens.folded.replace_strict(forms, entries, default=-1).to_numpy()

    def by_stem(self, words: Words) -> Ints:
        entries = self.phrases.single(words.keys)
        return np.where(np.isin(entries, self._disputed) | words.is_stop, -1, entries)


@cache
def lexicon_of(locale: Locale) -> Lexicon:
    return Lexicon(locale)
