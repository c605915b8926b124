"""Choose a locale's word pieces, and for each the text by which the teacher is to know it."""

import string
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from cosum import Locale
from cosum_plugins.default.meaning.word_pieces import START
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.shared.text.words import Words

# A rarer word shares the row of its stem.
FEWEST_USES = 4
SHORTEST_STEM = 4


def listed_phrases(locale: Locale) -> list[str]:
    synonyms = [word.strip() for line in locale.lines("synonyms.txt") for word in line.split(",")]
    return [*locale.scores("lexicon.tsv"), *synonyms]


def choose_pieces(
    texts: Sequence[str], locale: Locale, teachers_pieces: Iterable[str], size: int
) -> dict[str, str]:
    """Letters; the words and stems of `texts`; then the teacher's pieces that fit the language."""
    words = Words.of_texts(pl.Series([*texts, *listed_phrases(locale)]), locale)
    uses = np.bincount(words.tokens.ids)
    order = np.argsort(-uses, kind="stable")
    columns = (words.tokens.vocabulary, words.tokens.folded, words.stems)
    known = list(zip(*(column.gather(order) for column in columns), uses[order], strict=True))
    is_opinion = (Opinions(words).word_score != 0)[order]

    letters = Counter(letter for _, folded, _, _ in known for letter in folded)
    pieces = {letter: letter for letter in [*string.ascii_lowercase, *string.digits, *letters]}
    for (word, folded, stem, count), opinion in zip(known, is_opinion, strict=True):
        has_stem = len(stem) >= SHORTEST_STEM and folded.startswith(stem)
        if count >= FEWEST_USES or (opinion and not has_stem):
            pieces.setdefault(START + folded, word)
        if has_stem:
            pieces.setdefault(START + stem, word)
    pieces = dict(list(pieces.items())[:size])

    # A multilingual teacher has pieces of a hundred languages.
    spaced = locale.settings.get("spaces", True)
    length = 4 if spaced else 1
    seen = {run for _, folded, _, _ in known for run in _runs(START + folded, length)}
    offered = [piece for piece in teachers_pieces if piece.removeprefix(START).isalpha()]
    for piece, folded in zip(offered, locale.fold(pl.Series(offered)), strict=True):
        bare = folded.removeprefix(START)
        if len(pieces) < size and set(bare) <= letters.keys() and _runs(folded, length) <= seen:
            pieces.setdefault(folded if spaced else bare, piece.removeprefix(START))
    return pieces


def _runs(text: str, length: int) -> set[str]:
    return {text[start : start + length] for start in range(len(text) - length + 1)}
