"""A locale is a set of data files. This reads them; plugins decide what they mean."""

import hashlib
import math
import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import polars as pl

from cosum.data.memo import Memo
from cosum.data.tokens import Tokenizer, Tokens
from cosum.errors import ConfigError
from cosum.plugins.discovery import find

SETTINGS_FILE = "locale.toml"
_APOSTROPHES = dict.fromkeys("’‘`", "'")
_MARKS = re.compile("[\u0300-\u036f]+")


class Locale(Memo):
    """One language's files, by name. Equal locales have the same files, so caches may key on it."""

    def __init__(self, code: str, paths: Mapping[str, Path]) -> None:
        self.code = code
        self.paths = dict(sorted(paths.items()))
        stats = [(str(path), path.stat()) for path in self.paths.values()]
        self._identity = (code, *((path, s.st_size, s.st_mtime_ns) for path, s in stats))
        self._contents: dict[str, bytes] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Locale) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"Locale({self.code!r})"

    def __getstate__(self) -> dict[str, Any]:
        # The files travel with it: a worker on another machine may not have them.
        contents = {name: self.read(name) for name in self.paths}
        state = {"code": self.code, "paths": self.paths, "_identity": self._identity}
        return state | {"_contents": contents}

    def read(self, name: str) -> bytes | None:
        """A file's bytes, or None if the locale has no such file."""
        if name in self.paths and name not in self._contents:
            self._contents[name] = self.paths[name].read_bytes()
        return self._contents.get(name)

    def text(self, name: str) -> str:
        """A file's text; empty if the locale has no such file."""
        try:
            return (self.read(name) or b"").decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ConfigError(f"{self.paths[name]} is not UTF-8 text.") from None

    def lines(self, name: str) -> list[str]:
        """A file's lines, without blank ones and # comments."""
        lines = map(str.strip, self.text(name).splitlines())
        return [line for line in lines if line and line[0] != "#"]

    def table(self, name: str) -> dict[str, Any]:
        """A TOML file's content; empty if the locale has no such file."""
        try:
            return tomllib.loads(self.text(name))
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(f"{self.paths[name]} is not valid TOML: {error}") from None

    def scores(self, name: str) -> dict[str, float]:
        """Each lower-case word or phrase of a file such as lexicon.tsv, with its score."""
        scores = {}
        for line in self.lines(name):
            try:
                entry, number = line.rsplit(maxsplit=1)
                score = float(number)
            except ValueError:
                score = math.nan
            if not -2 <= score <= 2:
                raise ConfigError(
                    f"{self.paths[name]}: '{line}' is not a word or phrase, a tab, "
                    "and a score from -2 to 2."
                )
            scores[entry.lower()] = score
        return scores

    def words(self, name: str) -> pl.Series:
        """The folded entries of the list `name`.txt, such as "stopwords"."""
        return self.derived(_folded_list, name)

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self.table(SETTINGS_FILE)

    @cached_property
    def digest(self) -> str:
        """Changes whenever any of the files does."""
        digest = hashlib.sha256()
        for name in self.paths:
            digest.update(name.encode() + b"\0" + (self.read(name) or b""))
        return digest.hexdigest()[:10]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer: Tokenizer = find(self.settings.get("tokenizer", "words"), "tokenizer").load()(
            self.settings
        )
        return tokenizer

    def tokenize(self, texts: pl.Series) -> Tokens:
        if getattr(self.tokenizer, "within_spaces", False):
            return Tokens.from_spaced(texts, self.tokenizer.split, self.fold)
        return Tokens.from_lists(self.tokenizer.split(texts), self.fold)

    def fold(self, words: pl.Series) -> pl.Series:
        """The form in which words are compared, by the rules under [folding]."""
        rules = self.settings.get("folding", {})
        listed = (words.fill_null("") if words.has_nulls() else words).to_list()
        # Replacing in one long string costs far less than in many. No word has a line break.
        text = "\n".join([w if w.isascii() else _normalized(w, rules) for w in listed]).lower()
        for old, new in (_APOSTROPHES | rules.get("replace", {})).items():
            text = text.replace(old, new)
        folded = pl.Series(text.split("\n")[: len(words)], dtype=pl.String)
        return folded.set(words.is_null(), None) if words.has_nulls() else folded


def _normalized(word: str, rules: Mapping[str, Any]) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    return word.translate(_without_accents(rules.get("keep", ""))) if rules.get("accents") else word


@cache
def _without_accents(keep: str) -> dict[int, str]:
    """For the Latin, Greek and Cyrillic letters, and for loose marks."""
    letters = [chr(code) for code in (*range(0xC0, 0x530), *range(0x1E00, 0x2000))]
    bare = {letter: _MARKS.sub("", unicodedata.normalize("NFD", letter)) for letter in letters}
    return {ord(letter): form for letter, form in bare.items() if letter not in keep}


def _folded_list(locale: Locale, name: str) -> pl.Series:
    return locale.fold(pl.Series(locale.lines(f"{name}.txt"), dtype=pl.String))
