"""Tokens for Chinese."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from cosum import Ints, Tokens
from cosum_plugins.stages.tokenizers.words import MARKS


class Jieba:
    """Words as rjieba's dictionary segments them."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        pass

    def split(self, texts: pl.Series) -> pl.Series:
        import rjieba

        plain = texts.str.normalize("NFKC").str.to_lowercase().str.replace_all("。", ".")
        spaced = pl.Series([" ".join(rjieba.cut(text)) for text in plain], dtype=pl.String)
        return spaced.str.extract_all(rf"[\p{{L}}\p{{N}}]+|{MARKS}")

    def count_words(self, texts: pl.Series, tokens: Tokens) -> Ints:
        words = np.bincount(tokens.owner[tokens.is_word[tokens.ids]], minlength=len(tokens))
        return np.maximum(words, 1)
