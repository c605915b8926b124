"""Whatever the user passed, as a list of named tables."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.files import File, read_file, read_whole, readable_extensions, split_name
from cosum_plugins.reading.names import decoded, quoted
from cosum_plugins.reading.records import tables_of
from cosum_plugins.reading.summaries import is_summary
from cosum_plugins.shared.wording import plural

UNNAMED = "reviews"
# Text files that average more lines than this are lists of reviews, not one review each.
LINES_OF_ONE_REVIEW = 10
TextUnit = Literal["auto", "line", "file"]


@dataclass
class Source:
    """`label` names it in messages, and `entity` its reviews if no column does.

    `size` is the bytes that are yet to be read, if that is known.
    """

    label: str
    entity: str
    blocks: Iterable[pl.DataFrame]
    notes: list[str] = field(default_factory=list)
    size: int = 1


@dataclass
class Finder:
    options: ReadOptions
    reader: str | None
    text_unit: TextUnit
    notes: list[str] = field(default_factory=list)

    def sources(self, given: Any) -> list[Source]:
        if _is_file(given) or isinstance(given, str):
            given = [Path(given) if isinstance(given, str) else given]
        elif isinstance(given, bytes) or not (
            isinstance(given, Iterable | pl.DataFrame | pl.LazyFrame)
        ):
            raise InputError(
                f"Cannot read reviews from a value of type {type(given).__name__}. "
                "Pass a path, a stream, a list of strings or records, or a frame."
            )
        elif isinstance(given, Iterator | set | frozenset):
            given = list(given) if isinstance(given, Iterator) else sorted(given, key=str)
        if not (isinstance(given, list | tuple) and given and all(map(_is_file, given))):
            _refuse_file_names(given)
            return [Source("", UNNAMED, tables_of(given, self.options))]
        files = [Path(item) if isinstance(item, os.PathLike) else item for item in given]
        files = list({_identity(file): file for file in files}.values())
        if len(files) < len(given):
            self.notes.append("A file that was named twice is read once.")
        if len(files) > 1:
            files = self._without_summaries(files) or files
        stems = Counter(split_name(file.name)[0] for file in files if isinstance(file, Path))
        found = []
        for file in files:
            if not isinstance(file, Path):
                found.append(self._file(file, UNNAMED))
            elif os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
                found.extend(self._folder(file))
            else:
                stem = split_name(file.name)[0]
                found.append(self._file(file, stem if stems[stem] == 1 else str(file)))
        return found

    def _file(self, file: File, entity: str) -> Source:
        if isinstance(file, Path) and self.text_unit == "file" and _is_text(file):
            return self._whole([file], file, entity)
        name = file if isinstance(file, Path) else getattr(file, "name", "")
        label = "Standard input" if name == "<stdin>" else decoded(name)
        notes: list[str] = []
        blocks = read_file(file, self.reader, self.options, notes)
        return Source(label[:200], decoded(entity), blocks, notes, _size(file))

    def _folder(self, folder: Path) -> list[Source]:
        found, skipped, known = [], [], readable_extensions()
        for child in sorted(folder.iterdir()):
            inside = sorted(child.rglob("*")) if child.is_dir() else [child]
            visible = [p for p in inside if p.is_file() and not _is_hidden(p.relative_to(folder))]
            paths = [p for p in visible if self.reader or split_name(p.name)[1] in {"", *known}]
            skipped += sorted({*visible} - {*paths})
            paths = self._without_summaries(paths)
            if not child.is_dir():
                found += [self._file(path, split_name(path.name)[0]) for path in paths]
                continue
            texts = [path for path in paths if _is_text(path)]
            if texts and self._one_review_each(texts):
                found.append(self._whole(texts, child, child.name))
                paths = [path for path in paths if not _is_text(path)]
            found += [self._file(path, child.name) for path in paths]
        if not found:
            raise InputError(
                f"{folder}: The folder holds no text, CSV, xlsx, JSON, XML or Parquet file."
            )
        if skipped:
            names = quoted((decoded(path.name) for path in skipped), 3)
            self.notes.append(f"Skipped {plural(len(skipped), 'file')} of other kinds: {names}.")
        return found

    def _without_summaries(self, files: list[Any]) -> list[Any]:
        own = [file for file in files if isinstance(file, Path) and is_summary(file)]
        self.notes += [f"Skipped '{decoded(path)}', a summary that cosum wrote." for path in own]
        return [file for file in files if file not in own]

    def _one_review_each(self, paths: list[Path]) -> bool:
        if self.text_unit != "auto":
            return self.text_unit == "file"
        some = paths[:20]
        lines = sum(bool(line.strip()) for p in some for line in self._text(p, []).splitlines())
        return len(paths) > 1 and lines <= LINES_OF_ONE_REVIEW * len(some)

    def _whole(self, paths: list[Path], place: Path, entity: str) -> Source:
        notes = ["Each text file is one review. For one a line, pass --set tables.text_unit=line."]
        ids = [
            decoded(path.relative_to(place.parent if path == place else place)) for path in paths
        ]
        table = pl.DataFrame({"id": ids, "text": [self._text(path, notes) for path in paths]})
        return Source(decoded(place), decoded(entity), [table], notes)

    def _text(self, path: Path, notes: list[str]) -> str:
        try:
            return read_whole(path, self.options, notes)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _is_file(item: object) -> bool:
    return isinstance(item, os.PathLike) or callable(getattr(type(item), "read", None))


def _identity(file: File) -> object:
    return os.path.realpath(file) if isinstance(file, Path) else id(file)


def _size(file: File) -> int:
    try:
        return max(file.stat().st_size, 1) if isinstance(file, Path) else 1
    except (OSError, ValueError):  # reading it will tell what is wrong
        return 1


def _is_text(path: Path) -> bool:
    return split_name(path.name)[1] == "txt"


def _is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def _refuse_file_names(given: object) -> None:
    """Strings in a list are reviews. Opening them would let a reviewer name a file to read."""
    pattern = re.compile(r"[^\n]{1,300}\.(csv|tsv|jsonl?|xlsx|xml|parquet|txt)(\.gz)?")
    if not (isinstance(given, list | tuple) and given):
        return
    if all(isinstance(item, str) and pattern.fullmatch(item) for item in given):
        raise InputError(
            f"Strings in a list are reviews, but '{given[0]}' looks like a file's name. "
            "To read several files, pass a list of pathlib.Path."
        )
