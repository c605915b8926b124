"""How many of a text's words each locale knows."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Floats, Locale, Tokens

_KNOWN = (
    "stopwords.txt",
    "negators.txt",
    "intensifiers.txt",
    "contrast.txt",
    "generic.txt",
    "lexicon.tsv",
    "synonyms.txt",
)
# No tokenizer can be chosen yet, so scripts without spaces vote letter by letter.
_WORD = r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}--\p{Han}\p{Hiragana}\p{Katakana}]+"
FOREIGN_VOTE = -3.0
# Neighbours share many content words, and every language borrows some.
CONTENT_VOTE = 0.7
LOOKS = (56, 300, 3000)
PLAIN_SHARE = 0.6
ROWS_AT_ONCE = 50_000


class Votes(NamedTuple):
    """Texts by locales: the votes, and the words in the locale's alphabet. And all words."""

    votes: Floats
    spelled: Floats
    words: Floats


def _bare(words: pl.Series) -> pl.Series:
    return words.str.normalize("NFKD").str.replace_all("[\u0300-\u036f]", "")


@lru_cache(maxsize=64)
def _ballot(locale: Locale) -> tuple[pl.Series, pl.Series, pl.Series]:
    """The locale's function words, all its words, and its neighbours' words."""

    def words(*names: str) -> pl.Series:
        texts = pl.Series([locale.text(name) for name in names]).str.replace_all(r"(?m)^#.*", "")
        return _bare(texts.str.to_lowercase()).str.extract_all(_WORD).explode().drop_nulls()

    known = words(*_KNOWN)
    foreign = words("foreign.txt")
    return words(*_KNOWN[:4]), known, foreign.filter(~foreign.is_in(known.implode()))


def _count(texts: pl.Series, locales: Sequence[Locale]) -> Floats:
    tokens = Tokens.from_lists(texts.str.to_lowercase().str.extract_all(_WORD), _bare)
    table = np.ones((len(tokens.vocabulary), 2 * len(locales) + 1), dtype=np.float32)
    for column, locale in enumerate(locales):
        function, known, foreign = map(tokens.among, _ballot(locale))
        alphabet = locale.settings.get("alphabet", r"\p{L}")
        fits = pl.col("word").str.contains(f"^[{alphabet}]")
        spelled = tokens.folded.to_frame("word").select(fits).to_series().to_numpy()
        table[:, column] = (
            np.select([function, known, foreign], [1, CONTENT_VOTE, FOREIGN_VOTE]) * spelled
        )
        table[:, column] += FOREIGN_VOTE * (foreign & ~spelled)
        table[:, len(locales) + column] = spelled
    ones = np.ones(len(tokens.ids), dtype=np.float32)
    return csr_array((ones, tokens.ids, tokens.starts), shape=(len(tokens), len(table))) @ table


def count_votes(texts: pl.Series, locales: Sequence[Locale]) -> Votes:
    """Most texts show their language in their first words; only the others are read further."""
    size, tables = len(locales), []
    for start in range(0, len(texts), ROWS_AT_ONCE):
        part = texts[start : start + ROWS_AT_ONCE]
        table = _count(part.str.head(LOOKS[0]), locales)
        for seen, look in pairwise(LOOKS):
            ranked = np.sort(np.column_stack([0 * table[:, 0], table[:, :size]]), axis=1)
            best, second = ranked[:, -1], ranked[:, -2]
            plain = (best >= PLAIN_SHARE * table[:, -1]) & (best - second >= 2)
            unsure = np.flatnonzero(~plain & (part.str.len_bytes() > seen).to_numpy())
            if len(unsure):
                table[unsure] = _count(part.gather(unsure).str.head(look), locales)
        tables.append(table)
    table = np.concatenate(tables)
    return Votes(table[:, :size], table[:, size:-1], table[:, -1])
