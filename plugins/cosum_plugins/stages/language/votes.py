"""How many of a text's words each locale knows."""

import re
import string
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse, pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Floats, Locale, Mask
from cosum_plugins.shared.locale.folding import without_accents
from cosum_plugins.shared.locale.tokenizing import from_spaced

_FUNCTION_FILES = ("stopwords.txt", "negators.txt", "intensifiers.txt", "contrast.txt")
_CONTENT_FILES = ("generic.txt", "lexicon.tsv", "synonyms.txt")
_COMMENTS = re.compile(r"#[^\n]*")
# No tokenizer can be chosen yet, so scripts without spaces vote letter by letter.
_WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}]+"
FOREIGN_VOTE = -3.0
# Neighbours share many content words, and every language borrows some.
CONTENT_VOTE = 0.7
LOOKS = (48, 300, 3000)
PLAIN_SHARE = 0.6
LETTERS_AT_ONCE = 5_000_000


class Votes(NamedTuple):
    """Texts by locales: the votes, and the words in the locale's alphabet. And all words."""

    votes: Floats
    spelled: Floats
    words: Floats


def _bare_words(words: pl.Series) -> pl.Series:
    return pl.Series(
        without_accents("\n".join(words.to_list())).split("\n")[: len(words)], dtype=pl.String
    )


@lru_cache(maxsize=64)
def _ballot(locale: Locale) -> list[list[str]]:
    """The locale's function words, its other words, and its neighbours' words."""

    def words(names: Sequence[str]) -> list[str]:
        text = _COMMENTS.sub("", "\n".join(map(locale.text, names))).lower()
        if not locale.settings.get("spaces", True):
            return list(set(text) - set(string.ascii_letters))
        found = text.replace(",", " ").replace("'", " ").split()
        return found + without_accents(" ".join(filterfalse(str.isascii, found))).split()

    return [words(names) for names in (_FUNCTION_FILES, _CONTENT_FILES, ["foreign.txt"])]


def _count(texts: pl.Series, locales: Sequence[Locale]) -> Floats:
    tokens = from_spaced(
        texts, lambda runs: runs.str.to_lowercase().str.extract_all(_WORD), _bare_words
    )
    table = np.ones((len(tokens.vocabulary), 2 * len(locales) + 1), dtype=np.float32)
    for column, locale in enumerate(locales):
        alphabet = locale.settings.get("alphabet", r"\p{L}")
        spelled = table[:, len(locales) + column] = tokens.folded.str.contains(
            f"^[{alphabet}]"
        ).to_numpy()
        if not spelled.any():  # its lists need not even be read
            table[:, column] = 0
            continue
        function, content, foreign = map(tokens.among, _ballot(locale))
        table[:, column] = np.select([function, content, foreign], [1, CONTENT_VOTE, FOREIGN_VOTE])
    ones = np.ones(len(tokens.ids), dtype=np.float32)
    return np.asarray(
        csr_array((ones, tokens.ids, tokens.starts), shape=(len(tokens), len(table))) @ table
    )


def count_votes(texts: pl.Series, locales: Sequence[Locale]) -> Votes:
    """Most texts show their language in their first words; only the others are read further."""
    size, table = len(locales), _count_heads(texts, LOOKS[0], locales)
    lengths = texts.str.len_bytes().to_numpy()
    for seen, look in pairwise(LOOKS):
        unsure = np.flatnonzero(~_is_plain(table, size) & (lengths > seen))
        if len(unsure):
            table[unsure] = _count_heads(texts.gather(unsure), look, locales)
    return Votes(table[:, :size], table[:, size:-1], table[:, -1])


def _count_heads(texts: pl.Series, letters: int, locales: Sequence[Locale]) -> Floats:
    step = LETTERS_AT_ONCE // letters
    parts = (texts.slice(start, step).str.head(letters) for start in range(0, len(texts), step))
    return np.concatenate([_count(part, locales) for part in parts])


def _is_plain(table: Floats, locales: int) -> Mask:
    best = second = np.zeros(len(table), dtype=table.dtype)
    for votes in table.T[:locales]:
        best, second = np.maximum(best, votes), np.maximum(second, np.minimum(best, votes))
    return np.asarray((best >= PLAIN_SHARE * table[:, -1]) & (best - second >= 2))
