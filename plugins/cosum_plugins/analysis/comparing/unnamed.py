"""Read the products' reviews without names, which would be their greatest difference."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import polars as pl
from scipy.stats import binom

from cosum import Locale, hookimpl
from cosum_plugins.analysis.breakdown import FALSE_ALARMS
from cosum_plugins.shared.text.concepts import LONGEST_NAME
from cosum_plugins.shared.text.names import WORD, capitals, is_name


def names_in(texts: pl.DataFrame, titles: Iterable[str], locale: Locale) -> set[str]:
    """In lower case: the products' `titles`, a short one's words, and the reviews' own names."""
    names = set(_own_names(capitals(texts, locale)))
    for title in map(str.lower, titles):
        words = pl.Series([title]).str.extract_all(WORD)[0].to_list()
        names.update([title] * bool(words), words if len(words) <= LONGEST_NAME else ())
    return names - set(locale.words("stopwords")) - set(locale.words("negators"))


def _own_names(counts: pl.DataFrame) -> pl.Series:
    """Words that one product's reviews give a capital beyond chance, and the others seldom use.

    Careless reviews mostly write a brand without one. A name that all use alike does no harm.
    """
    capital, uses, own_words = pl.col("capitals"), pl.col("uses"), pl.sum("uses").over("entity")
    plain = counts.filter(~is_name())
    plain_rate = plain.select((capital.sum() + 1) / (uses.sum() + 2)).item()  # Laplace's rule
    times, used, elsewhere, share = (
        counts.select(
            capital, uses, elsewhere=uses.sum().over("word") - uses, share=own_words / uses.sum()
        )
        .to_numpy()
        .T
    )
    is_capitalised = binom.sf(times - 1, used, plain_rate) * counts.height <= FALSE_ALARMS
    is_own = binom.sf(times - 1, times + elsewhere, share) <= FALSE_ALARMS
    return counts["word"].filter(is_capitalised & is_own)


def pattern_of(names: Iterable[str], locale: Locale) -> str:
    """With no names, it matches nothing."""
    edge = r"\b" if locale.settings.get("spaces", True) else ""
    longest_first = sorted(names, key=lambda name: (-len(name), name))
    escaped = [re.escape(name).replace("\\ ", " ") for name in longest_first] or [r"[^\s\S]"]
    return rf"(?i){edge}(?:{'|'.join(escaped)})(?:['’]s)?{edge} ?"


@dataclass
class Unnamed:
    """A cleaning plugin that drops the names from what the chosen one leaves."""

    clean: Callable[[pl.Series, Locale], pl.Series]
    pattern: str

    @hookimpl
    def cosum_clean(self, texts: pl.Series, locale: Locale) -> pl.Series:
        return self.clean(texts, locale).str.replace_all(self.pattern, "").str.strip_chars()
