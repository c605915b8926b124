"""A word's stem, by the locale's Snowball stemmer and its rules under [stemming]."""

from functools import cache

import polars as pl
import Stemmer

from cosum import ConfigError, Locale, suggest


@cache
def _snowball(name: str) -> Stemmer.Stemmer:
    if name not in Stemmer.algorithms():
        raise ConfigError(f"Unknown stemmer '{name}'. {suggest(name, Stemmer.algorithms())}")
    return Stemmer.Stemmer(name, 0)


def stem(words: pl.Series, locale: Locale) -> pl.Series:
    """The folded stem of each lower-case word. With no stemmer, the folded word."""
    rules = locale.settings.get("stemming", {})
    words = locale.fold(words) if rules.get("fold_first") else words.str.normalize("NFC")
    for pattern, replacement in rules.get("rewrite", ()):
        words = words.str.replace(pattern, replacement)
    if name := locale.settings.get("stemmer"):
        plain = words.str.replace_all("’", "'", literal=True).to_list()
        stems = pl.Series(_snowball(name).stemWords(plain), dtype=pl.String)
        words = (
            words.zip_with(words.str.contains(rules["keep"]), stems) if "keep" in rules else stems
        )
    return locale.fold(words)
