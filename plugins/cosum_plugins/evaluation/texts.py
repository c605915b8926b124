"""Turn summaries and references into the tokens that ROUGE counts."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any

import polars as pl
from rouge_score.tokenize import tokenize  # unlike its scorer, this does not import nltk

from cosum import Locale
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.shared.meter import part, tracked
from cosum_plugins.shared.text.stemming import stem
from cosum_plugins.stages.segmentation.regex import Regex
from cosum_plugins.thesis.lemmas import Lemmas

Sentences = list[list[str]]


class Normalizer:
    """Cuts, splits, tokenizes and stems, and remembers what became of each word."""

    def __init__(self, settings: Settings, locale: Locale) -> None:
        self._settings, self._locale = settings, locale
        self._is_perl = settings.tokenizer == "rouge155"
        self._has_spaces = self._is_perl or locale.settings.get("tokenizer", "words") == "words"
        self._forms: dict[str, str | None] = {}

    def __call__(self, texts: Sequence[str]) -> list[Sentences]:
        pieces = [self._cut(text) for text in texts]
        if self._settings.split == "sentences":
            pieces = _sentences(pieces)
        with part(0.7):
            tokens = self._tokenize([*chain.from_iterable(pieces)])
        if unseen := sorted({*chain.from_iterable(tokens)} - self._forms.keys()):
            self._forms.update(zip(unseen, self._forms_of(unseen), strict=True))
        remaining = iter(tokens)
        return [self._reduced(islice(remaining, len(piece))) for piece in pieces]

    def _cut(self, text: str) -> list[str]:
        lines = [line for line in re.split(r"\r?\n", text) if line]
        if self._settings.bytes:
            return [*_first_bytes(lines, self._settings.bytes)]
        if self._settings.words and self._has_spaces:
            lines = lines if self._is_perl else [" ".join(line.split()) for line in lines]
            return [*_first_words(lines, self._settings.words)]
        return lines

    def _tokenize(self, lines: list[str]) -> Sentences:
        if self._is_perl:
            # Other letters go first: lower-casing would turn some of them into ASCII.
            plain_lines = (line.encode("ascii", "replace").decode() for line in lines)
            return [tokenize(line, None) for line in tracked(plain_lines, len(lines))]
        plain = _column(lines).str.normalize("NFKC").str.replace_all("’", "'")
        is_word = pl.element().str.contains(r"^[\p{L}\p{N}]")
        tokens: pl.Series = self._locale.tokenizer.split(plain)
        return tokens.list.eval(pl.element().filter(is_word)).to_list()

    def _forms_of(self, words: list[str]) -> list[str | None]:
        settings, locale = self._settings, self._locale
        forms = written = _column(words)
        if settings.lemmas:
            forms = Lemmas(stopwords=True).cosum_terms(written, locale)
        elif settings.stem and self._is_perl:
            forms = _column(["".join(tokenize(word, _porter())) for word in words])
        elif settings.stem:
            forms = stem(written, locale)
        if settings.drop_stopwords:
            stopwords = locale.words("stopwords")
            if self._is_perl:  # it reads "it's" as two words
                stopwords = stopwords.str.split("'").explode(empty_as_null=False)
            forms = forms.set(locale.fold(written).is_in(stopwords.implode()), None)
        return forms.to_list()

    def _reduced(self, sentences: Iterator[list[str]]) -> Sentences:
        # Where no spaces part the words, only the tokenizer can tell where the limit falls.
        left = None if self._has_spaces else self._settings.words
        reduced = []
        for words in sentences:
            reduced.append([form for word in words[:left] if (form := self._forms[word])])
            left = None if left is None else max(left - len(words), 0)
        return reduced


def _first_words(lines: list[str], limit: int) -> Iterator[str]:
    for line in lines:
        # As in the script, a leading space counts as a word.
        chunks = re.findall(r"^(?=\s+\S)|\S+", line, re.ASCII)[:limit]
        limit -= len(chunks)
        yield " ".join(chunks)


def _first_bytes(lines: list[str], limit: int) -> Iterator[str]:
    for line in lines:
        kept = line.encode()[:limit]
        limit -= len(kept)
        yield kept.decode(errors="ignore")


def _sentences(texts: list[list[str]]) -> list[list[str]]:
    whole = ["\n".join(lines) for lines in texts]
    spans = Regex().cosum_segment(_column(whole))
    sentences: list[list[str]] = [[] for _ in texts]
    for row, start, end in spans.select("row", "start", "end").iter_rows():
        sentences[row].append(whole[row][start:end])
    return sentences


def _column(strings: list[str]) -> pl.Series:
    return pl.Series(strings, dtype=pl.String)


@cache
def _porter() -> Any:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer()
