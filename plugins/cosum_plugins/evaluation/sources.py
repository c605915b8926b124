"""Read summaries and references: cosum's JSON or Result, JSON Lines, records or plain strings."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from io import BufferedIOBase
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from cosum import SCHEMA_VERSION, InputError, Result

GENERAL = "general"
Key = tuple[str, str]
"""An entity and a section."""

_FORM = 'Each record needs an "entity" and a "text", and may name a "section".'


def read_references(source: object) -> dict[Key, list[str]]:
    references = _grouped(source, "references")
    if not references:
        raise InputError(f"There are no references. {_FORM}")
    return references


def read_summaries(source: object) -> dict[Key, str]:
    summaries = _grouped(source, "summaries")
    for (entity, section), texts in summaries.items():
        if len(texts) > 1:
            raise InputError(
                f"There are {len(texts)} summaries of '{entity}' in the section '{section}'. "
                "Give one for each, and put the summaries before the references."
            )
    return {key: text for key, [text] in summaries.items()}


def quotes_of(entities: Iterable[Mapping[str, Any]]) -> dict[Key, str]:
    """Each section's quotes, a line each. A section is named by its aspect, else by its side."""
    lines: dict[Key, list[str]] = defaultdict(list)
    for entity in entities:
        for section in entity["sections"]:
            name = section.get("aspect") or section["polarity"].replace("any", GENERAL)
            lines[entity["entity"], name] += [point["text"] for point in section["points"]]
    return {key: "\n".join(quotes) for key, quotes in lines.items()}


def _grouped(source: object, role: str) -> dict[Key, list[str]]:
    name = str(source) if isinstance(source, str | PathLike) else f"The {role}"
    grouped = defaultdict(list)
    for number, record in enumerate(_records(source, name), 1):
        for key, text in _texts(record, f"{name}, record {number}"):
            grouped[key].append(text)
    return dict(grouped)


def _records(source: object, name: str) -> Iterable[Any]:
    if isinstance(source, Result):
        return [{"entities": source.frame.iter_rows(named=True)}]
    if isinstance(source, pl.DataFrame):
        return source.iter_rows(named=True)
    if isinstance(source, str | PathLike | BufferedIOBase):
        return _parsed(_read(source, name), name)
    if isinstance(source, Mapping):
        return [source]
    if not isinstance(source, list | tuple | Iterator):
        raise InputError(f"{name} must be a path, a Result, or a list of records or strings.")
    return ({"entity": "", "text": item} if isinstance(item, str) else item for item in source)


def _read(source: str | PathLike[str] | BufferedIOBase, name: str) -> str:
    try:
        content = source.read() if isinstance(source, BufferedIOBase) else Path(source).read_bytes()
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8 JSON Lines.") from None


def _parsed(content: str, name: str) -> Iterator[Any]:
    """The JSON values that follow one another in `content`, with a list's items one by one."""
    decoder, end = json.JSONDecoder(), 0
    while end < len(content):
        if content[end].isspace():
            end += 1
            continue
        try:
            value, end = decoder.raw_decode(content, end)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{name}: not JSON or JSON Lines ({error}). Write summaries with --format json, "
                "or pass --grid to summarize reviews."
            ) from None
        yield from value if isinstance(value, list) else [value]


def _texts(record: Any, place: str) -> list[tuple[Key, str]]:
    if not isinstance(record, Mapping):
        raise InputError(f"{place}: not an object. {_FORM}")
    if "entities" not in record:
        key = (record.get("entity"), record.get("section") or GENERAL)
        found: Mapping[Any, Any] = {}
        if isinstance(key[0], str | int) and isinstance(key[1], str | int):
            found = {key: record.get("text")}
        if not isinstance(next(iter(found.values()), None), str):
            raise InputError(f"{place}: {_FORM}")
    elif record.get("schema", SCHEMA_VERSION) != SCHEMA_VERSION:
        raise InputError(
            f"{place}: schema {record['schema']!r}, but this cosum reads {SCHEMA_VERSION}."
        )
    else:
        try:
            found = quotes_of(record["entities"])
        except (AttributeError, KeyError, TypeError):
            raise InputError(f"{place}: not a summary as --format json writes it.") from None
    return [
        ((_valid(entity), _valid(part)), _valid(text)) for (entity, part), text in found.items()
    ]


def _valid(value: object) -> str:
    """JSON can hold half of a surrogate pair, which UTF-8 cannot."""
    return str(value).encode(errors="replace").decode()
