"""A locale whose data are files."""

import hashlib
import math
import tomllib
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from cosum import ConfigError, Locale, Tokens, find
from cosum_plugins.shared.locale.folding import fold
from cosum_plugins.shared.locale.tokenizing import Tokenizer, from_lists, from_spaced

SETTINGS_FILE = "locale.toml"


class FileLocale(Locale):
    """Equal locales have the same files, so caches may key on it."""

    def __init__(self, code: str, paths: Mapping[str, Path]) -> None:
        self.code = code
        self.paths = dict(sorted(paths.items()))
        stats = [(str(path), path.stat()) for path in self.paths.values()]
        self._identity = (code, *((path, s.st_size, s.st_mtime_ns) for path, s in stats))
        self._contents: dict[str, bytes] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FileLocale) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        return f"Locale({self.code!r})"

    def __getstate__(self) -> dict[str, Any]:
        # The files travel with it: a worker on another machine may not have them.
        contents = {name: self.read(name) for name in self.paths}
        kept = ("code", "paths", "_identity")
        return {name: vars(self)[name] for name in kept} | {"_contents": contents}

    def read(self, name: str) -> bytes | None:
        if name in self.paths and name not in self._contents:
            self._contents[name] = self.paths[name].read_bytes()
        return self._contents.get(name)

    def text(self, name: str) -> str:
        try:
            return (self.read(name) or b"").decode("utf-8-sig")
        except UnicodeDecodeError:
            raise ConfigError(f"{self.paths[name]} is not UTF-8 text.") from None

    def lines(self, name: str) -> list[str]:
        lines = map(str.strip, self.text(name).splitlines())
        return [line for line in lines if line and line[0] != "#"]

    def table(self, name: str) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text(name))
        except tomllib.TOMLDecodeError as error:
            raise ConfigError(f"{self.paths[name]} is not valid TOML: {error}") from None

    def scores(self, name: str) -> dict[str, float]:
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
        return self.derived(_folded_list, name)

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self.table(SETTINGS_FILE)

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for name in self.paths:
            digest.update(name.encode() + b"\0" + (self.read(name) or b""))
        return digest.hexdigest()[:10]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        name = self.settings.get("tokenizer", "words")
        tokenizer: Tokenizer = find(name, "tokenizer").load()(self.settings)
        return tokenizer

    def tokenize(self, texts: pl.Series) -> Tokens:
        if getattr(self.tokenizer, "within_spaces", False):
            return from_spaced(texts, self.tokenizer.split, self.fold)
        return from_lists(self.tokenizer.split(texts), self.fold)

    def fold(self, words: pl.Series) -> pl.Series:
        return fold(words, self.settings.get("folding", {}))


def _folded_list(locale: Locale, name: str) -> pl.Series:
    return locale.fold(pl.Series(locale.lines(f"{name}.txt"), dtype=pl.String))
