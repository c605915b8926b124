"""Terms as the older English papers have them: Porter stems, and no numbers."""

from dataclasses import dataclass

import polars as pl
import Stemmer

from cosum import Locale, hookimpl
from cosum_plugins.stages.terms.stems import Stems


@dataclass
class Porter:
    """Porter stems, without stop words and numbers. Other languages keep their own stemmer."""

    @hookimpl
    def cosum_terms(self, vocabulary: pl.Series, locale: Locale) -> pl.Series:
        stems = Stems().cosum_terms(vocabulary, locale)
        kept = stems.is_not_null() & vocabulary.str.contains(r"\p{L}")
        if locale.settings.get("stemmer") == "english":
            letters = locale.fold(vocabulary).str.replace_all(r"'s$|\P{L}", "")
            stems = pl.Series(Stemmer.Stemmer("porter").stemWords(letters), dtype=pl.String)
        return stems.set(~kept | stems.eq_missing(""), None)
