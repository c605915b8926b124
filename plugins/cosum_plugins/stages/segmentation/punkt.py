"""Kiss and Strunk's Punkt, as nltk has it, with the locale's abbreviations in place of a model."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import polars as pl

from cosum import Locale, hookimpl
from cosum_plugins.shared.text.markup import own_words
from cosum_plugins.shared.text.pieces import locate, trimmed

_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")


@cache
def _tokenizer(locale: Locale) -> Any:
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = {*locale.lines("abbreviations.txt"), *locale.words("abbreviations")}
    return PunktSentenceTokenizer(parameters)


@dataclass
class Punkt:
    """Sentences by nltk's Punkt, which is told the locale's abbreviations."""

    @hookimpl
    def cosum_segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        tokenizer = _tokenizer(locale)

        def pieces(text: str) -> list[str]:
            ends = [end for _, end in tokenizer.span_tokenize(text)]
            ends += [
                blank.start() for blank in _BLANK_LINE.finditer(text)
            ]  # a headline has no stop
            return [text[start:end] for start, end in pairwise([0, *sorted(ends), len(text)])]

        return trimmed(
            locate(pl.Series([*map(pieces, own_words(texts))], dtype=pl.List(pl.String)))
        )
