"""Reference boundaries: the numbers, from 0, of the paragraphs that open a section."""

import json
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from cosum import InputError, Mask, ReadOptions
from cosum_plugins.reading.files import read_whole, split_name

KEY = "boundaries"


def references_in(source: object, options: ReadOptions) -> dict[str, Any]:
    """The boundaries that JSON files, records or a frame hold, by id, or else by row number."""
    found: dict[str, Any] = {}
    for name, boundaries in _pairs(source, options):
        if found.setdefault(name, boundaries) != boundaries:
            raise InputError(f"Two documents with '{KEY}' have the id '{name}'. Give each its own.")
    return found


def _pairs(source: object, options: ReadOptions) -> Iterator[tuple[str, Any]]:
    if isinstance(source, pl.DataFrame):
        source = source.to_dicts() if KEY in source.columns else []
    elif isinstance(source, str | PathLike) and _is_json(path := Path(source)):
        source = list(_records(path, options))
    for number, item in enumerate(source if isinstance(source, list | tuple) else [], 1):
        if isinstance(item, Mapping) and item.get(KEY) is not None:
            name = item.get(options.id_column or "id")
            yield str(number if name is None else name).strip(), item[KEY]
        elif isinstance(item, PathLike):
            yield from _pairs(item, options)


def reference_cuts(boundaries: object, paragraphs: int, document: str) -> Mask:
    """Which gaps between the paragraphs are boundaries."""
    if not isinstance(boundaries, list | tuple) or not all(
        type(place) is int and 0 <= place < paragraphs for place in boundaries
    ):
        raise InputError(
            f"The '{KEY}' of document '{document}' must be a list of paragraph numbers from 0 to "
            f"{paragraphs - 1}. Paragraphs are what stands between blank lines."
        )
    return np.isin(np.arange(1, paragraphs), boundaries)


def _is_json(path: Path) -> bool:
    return split_name(path.name)[1] in ("json", "jsonl", "ndjson")


def _records(path: Path, options: ReadOptions) -> Iterator[Any]:
    try:
        text = read_whole(path, options, [])
        decoder, end = json.JSONDecoder(), 0 if f'"{KEY}"' in text else len(text)
        while end < len(text):
            value, end = ([], end + 1) if text[end].isspace() else decoder.raw_decode(text, end)
            yield from value if isinstance(value, list) else [value]
    except (InputError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read the boundaries in {path}: {error}") from None
