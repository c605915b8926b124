"""Veverka 2018, 9.2: terms are folded lemmas, from simplemma's dictionaries."""

from dataclasses import dataclass
from functools import cache

import polars as pl

from cosum import ConfigError, Locale, hookimpl, option


@dataclass
class Lemmas:
    """Dictionary lemmas, without stop words."""

    stopwords: bool = option(False, "Keep the stop words.")

    @hookimpl
    def cosum_terms(self, vocabulary: pl.Series, locale: Locale) -> pl.Series:
        terms = folded = locale.fold(vocabulary)
        if locale.settings.get("lemmatizer"):
            # The dictionary would make "isn't" a form of "be".
            is_negator = folded.is_in(locale.words("negators").implode())
            terms = folded.zip_with(is_negator, _dictionary(locale).lemmas(vocabulary))
        if self.stopwords:
            return terms
        return terms.set(folded.is_in(locale.words("stopwords").implode()), None)


class _Dictionary:
    def __init__(self, locale: Locale) -> None:
        from simplemma.strategies import DictionaryLookupStrategy
        from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

        self._locale, self._language = locale, locale.settings["lemmatizer"]
        try:
            forms = DEFAULT_DICTIONARY_FACTORY.get_dictionary(self._language)
        except ValueError:
            raise ConfigError(
                f"The locale '{locale.code}' names the lemmatizer '{self._language}', which "
                "simplemma lacks. Correct or remove that line of its locale.toml."
            ) from None
        self._get_lemma = DictionaryLookupStrategy().get_lemma
        accented = pl.Series([form for form in forms if not form.isascii()], dtype=pl.String)
        spellings = pl.DataFrame({"folded": locale.fold(accented), "form": accented})
        spellings = spellings.filter(pl.col("folded") != pl.col("form"))
        # Of forms that fold alike, a common word goes before a name.
        is_name = pl.col("form").str.contains(r"^\p{Lu}")
        spellings = spellings.sort(is_name, maintain_order=True).unique("folded", keep="first")
        self._spellings = dict(zip(*(column.to_list() for column in spellings), strict=True))

    def lemmas(self, words: pl.Series) -> pl.Series:
        """Each word's folded lemma, or else the folded word."""
        folded, lemmas = self._locale.fold(words), self._look_up(words)
        if prefix := self._locale.settings.get("negation_prefix"):
            rows = words.str.starts_with(prefix).arg_true()
            lemmas = lemmas.scatter(rows, self._with_prefix(words[rows], lemmas[rows], prefix))
        return lemmas.fill_null(folded)

    def _look_up(self, words: pl.Series) -> pl.Series:
        """Folded lemmas or nulls: by the word as typed, else by the form that it folds alike."""
        pairs = zip(words.to_list(), self._locale.fold(words).to_list(), strict=True)
        lemmas = [
            self._get_lemma(word, self._language)
            or self._get_lemma(self._spellings.get(folded, folded), self._language)
            for word, folded in pairs
        ]
        return self._locale.fold(pl.Series(lemmas, dtype=pl.String))

    def _with_prefix(self, words: pl.Series, lemmas: pl.Series, prefix: str) -> pl.Series:
        """Put back the negation that the dictionary drops: nepříjemná is not příjemný."""
        rests = self._look_up(words.str.strip_prefix(prefix))
        word, lemma, rest = pl.col("word"), pl.col("lemma"), pl.col("rest")
        # This also finds the prefix inside a superlative (nej-ne-příjemnější).
        precedes_lemma = word.str.contains(prefix + lemma.str.head(2), literal=True)
        dropped = (lemma == rest) | (precedes_lemma & ~lemma.str.starts_with(prefix))
        frame = pl.DataFrame({"word": self._locale.fold(words), "lemma": lemmas, "rest": rests})
        restored = pl.when(dropped).then(prefix + lemma).otherwise(lemma)
        return frame.select(restored.fill_null(prefix + rest)).to_series()


@cache
def _dictionary(locale: Locale) -> _Dictionary:
    return _Dictionary(locale)
