"""Veverka 2018, 9.2: sentences by one regular expression."""

from dataclasses import dataclass

import polars as pl

from cosum import hookimpl
from cosum_plugins.shared.text.markup import own_words
from cosum_plugins.shared.text.pieces import locate, trimmed

_SPACED_END = r"""[.!?…]+["'“”’»)\]]*\s"""
# Chinese puts no space after a sentence, even when it is typed with Latin marks.
_CHINESE_END = r"(?:[。！？]|\p{Han}[.!?…])[。！？.!?…]*[”’」』）]*"
_SENTENCE = rf"(?s).*?(?:{_SPACED_END}|{_CHINESE_END}|\n|$)"


@dataclass
class Regex:
    """Sentences that end at a line break, or at . ! ? before a space."""

    @hookimpl
    def cosum_segment(self, texts: pl.Series) -> pl.DataFrame:
        return trimmed(locate(own_words(texts).str.extract_all(_SENTENCE)))
