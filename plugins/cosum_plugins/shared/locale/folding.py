"""The form in which words are compared: one case, one apostrophe, and perhaps no accents."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

import polars as pl

_APOSTROPHES = dict.fromkeys("’‘`", "'")
_MARKS = re.compile("[\u0300-\u036f]+")


def without_accents(text: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFKD", text))


def fold(words: pl.Series, rules: Mapping[str, Any]) -> pl.Series:
    """`rules` are those under [folding] in locale.toml."""
    words = words.cast(pl.String)  # a series made of an empty list has no type
    replacements = _APOSTROPHES | rules.get("replace", {})
    unfolded = "|".join([r"[A-Z\P{ASCII}]", *map(pl.escape_regex, replacements)])
    if not len(rows := words.str.contains(unfolded).arg_true()):
        return words
    # Replacing in one long string costs far less than in many. No word has a line break.
    text = "\n".join([_normalized(word, rules) for word in words.gather(rows).to_list()]).lower()
    for old, new in replacements.items():
        text = text.replace(old, new)
    folded = pl.Series(text.split("\n")[: len(rows)], dtype=pl.String)
    return words.clone().scatter(rows, folded)


def _normalized(word: str, rules: Mapping[str, Any]) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    return word.translate(_bare_letters(rules.get("keep", ""))) if rules.get("accents") else word


@cache
def _bare_letters(keep: str) -> dict[int, str]:
    """For the Latin, Greek and Cyrillic letters, and for loose marks."""
    letters = [chr(code) for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000))]
    return {ord(letter): without_accents(letter) for letter in letters if letter not in keep}
