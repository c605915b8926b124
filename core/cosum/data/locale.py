"""What a plugin may ask of a language. The resources stage provides the answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from cosum.data.memo import Memo
from cosum.data.tokens import Tokens


class Locale(Memo, ABC):
    """One language's files, by name; one that is missing reads as empty. It hashes and pickles."""

    code: str
    paths: Mapping[str, Path]
    tokenizer: Any

    @property
    @abstractmethod
    def settings(self) -> dict[str, Any]: ...

    @property
    @abstractmethod
    def digest(self) -> str:
        """Changes whenever any of the files does."""

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """A file's bytes, or None if the locale has no such file."""

    @abstractmethod
    def text(self, name: str) -> str: ...

    @abstractmethod
    def lines(self, name: str) -> list[str]:
        """A file's lines, without blank ones and # comments."""

    @abstractmethod
    def table(self, name: str) -> dict[str, Any]:
        """A TOML file's content."""

    @abstractmethod
    def scores(self, name: str) -> dict[str, float]:
        """Each lower-case word or phrase of a file such as lexicon.tsv, with its score."""

    @abstractmethod
    def words(self, name: str) -> pl.Series:
        """The folded entries of the list `name`.txt, such as "stopwords"."""

    @abstractmethod
    def tokenize(self, texts: pl.Series) -> Tokens: ...

    @abstractmethod
    def fold(self, words: pl.Series) -> pl.Series:
        """The form in which words are compared."""
