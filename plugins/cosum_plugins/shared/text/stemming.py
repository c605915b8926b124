"""A word's stem, by the locale's Snowball stemmer and its rules under [stemming]."""

from functools import cache

import polars as pl
import Stemmer

from cosum import ConfigError, Locale, suggest

MOST_REMEMBERED = 300_000


@cache
def _snowball(name: str) -> Stemmer.Stemmer:
    if name not in Stemmer.algorithms():
        raise ConfigError(f"Unknown stemmer '{name}'. {suggest(name, Stemmer.algorithms())}")
    return Stemmer.Stemmer(name, 0)


@cache
def _remembered(locale: Locale) -> dict[str, str]:
    return {}


def stem(words: pl.Series, locale: Locale) -> pl.Series:
    """The folded stem of each lower-case word. With no stemmer, the folded word."""
    # Every stage and every batch asks for much the same words.
    remembered, listed = _remembered(locale), words.to_list()
    stems = pl.Series(list(map(remembered.get, listed)), dtype=pl.String)
    if stems.has_nulls():
        rows = stems.is_null().arg_true()
        new = _stem(words.gather(rows), locale)
        remembered.update(zip(words.gather(rows).to_list(), new.to_list(), strict=True))
        stems.scatter(rows, new)
    if len(remembered) > MOST_REMEMBERED:
        _remembered.cache_clear()
    return stems


def _stem(words: pl.Series, locale: Locale) -> pl.Series:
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
