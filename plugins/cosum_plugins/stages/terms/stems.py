"""Terms are Snowball stems."""

from dataclasses import dataclass

import polars as pl

from cosum import Locale, hookimpl, option
from cosum_plugins.shared.text.stemming import stem


@dataclass
class Stems:
    """Snowball stems, without stop words."""

    stopwords: bool = option(False, "Keep the stop words.")

    @hookimpl
    def cosum_terms(self, vocabulary: pl.Series, locale: Locale) -> pl.Series:
        stems = stem(vocabulary, locale)
        if self.stopwords:
            return stems
        return stems.set(locale.fold(vocabulary).is_in(locale.words("stopwords").implode()), None)
