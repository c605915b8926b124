"""Tokens for languages that put spaces between words."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from cosum import Ints
from cosum_plugins.shared.locale.tokenizing import SpacedTokens

WORD = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}+)*"
# As keyboards without one type it, and as a wrong encoding or an escape leaves it.
_APOSTROPHE = (
    r"(\p{L})(?:[’‘`´′ʼ＇\x{92}\x{FFFD}]|â€™|\\'|&(?:#0?39|#x27|#8217|apos|rsquo);)(\p{L}|$)"
)
EMOTICON = r"[:;]-?[()]|:-?[dp]\b|<3\b"
MARKS = rf"{EMOTICON}|[,;:.!?()…—–]|^-$|\p{{Extended_Pictographic}}"


class Words:
    """Runs of letters and digits. A locale's `word` setting replaces that pattern."""

    within_spaces = True

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._pattern = f"{settings.get('word', WORD)}|{MARKS}"

    def split(self, texts: pl.Series) -> pl.Series:
        plain = texts.str.to_lowercase().str.replace_all(_APOSTROPHE, "$1'$2")
        return plain.str.extract_all(self._pattern)

    def count_words(self, texts: pl.Series, tokens: SpacedTokens) -> Ints:
        """Runs between spaces, which tidying has left single."""
        return tokens.runs
