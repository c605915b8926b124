"""JSON. polars parses plain JSON Lines; Python's json takes the rest, and names lines."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate
from typing import IO, Any

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.content import blocks
from cosum_plugins.reading.limits import JSON_DEPTH, RECORD_FIELDS
from cosum_plugins.reading.names import holds_text
from cosum_plugins.reading.records import from_records, unwrap

# int() refuses a very long run of digits.
_DECODER = json.JSONDecoder(parse_int=Decimal)
_SPACE = re.compile(r"[\s\ufeff]*")
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_ALL_BUT_OPENERS = bytes(set(range(256)) - set(b"[{\n"))
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


class Json:
    """JSON: one record a line, an array, or an object that holds the reviews."""

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        start = stream.tell()
        by_line = _is_json_lines(stream)
        stream.seek(start)
        if not by_line:
            values = _decode(stream.read(), 0)
            yield from_records(_records(values, options, alone=len(values) == 1), options)
            return
        schema, lines_above = None, 0
        for block in blocks(stream):
            block += stream.readline()
            openers = block.translate(None, _ALL_BUT_OPENERS)
            if max(map(len, openers.split(b"\n"))) > JSON_DEPTH:
                _check_depth(block)
            try:
                schema = _schema(block, options) if schema is None else schema
                table = pl.read_ndjson(block, schema=schema) if schema else None
            except pl.exceptions.PolarsError:
                table = None
            if table is None:
                table = from_records(_records(_decode(block, lines_above), options), options)
            yield table
            lines_above += openers.count(b"\n")


def _is_json_lines(stream: IO[bytes]) -> bool:
    """Whether the first line is a whole object, and more lines follow."""
    lines = filter(None, map(bytes.strip, stream))
    first = next(lines, b"")
    return first.startswith(b"{") and first.endswith(b"}") and next(lines, b"").startswith(b"{")


def _schema(block: bytes, options: ReadOptions) -> dict[str, Any]:
    """Every value as text. Empty if polars would do badly: reviews in lists, or endless keys."""

    def as_strings(name: str, dtype: Any) -> Any:
        if dtype == pl.Struct and dtype.fields:
            return pl.Struct({f.name: as_strings(f.name, f.dtype) for f in dtype.fields})
        if dtype == pl.List and (holds_text(name, options) or name in ("data", "results")):
            raise LookupError
        return pl.String

    keys = pl.Series([block]).cast(pl.String).str.extract_all(r'"[^"]*"\s*:')
    if keys.list.n_unique().item() > RECORD_FIELDS:
        return {}
    found = pl.scan_ndjson(block, infer_schema_length=None).collect_schema()
    try:
        return {name: as_strings(name, dtype) for name, dtype in found.items()}
    except LookupError:
        return {}


def _records(values: list[Any], options: ReadOptions, alone: bool = False) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list):
            yield from value
        elif isinstance(value, dict) and (alone or "data" in value or "results" in value):
            yield from unwrap(value, options)
        else:
            yield value


def _decode(data: bytes, lines_above: int) -> list[Any]:
    """All the values, however they are spread over lines."""
    _check_depth(data)
    text, values, end = data.decode(), [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            value, end = _DECODER.raw_decode(text, start)
            values.append(value)
    except json.JSONDecodeError as error:
        content = text.rstrip()
        line = lines_above + min(error.lineno, content.count("\n") + 1)
        if error.pos >= len(content) or error.msg.startswith("Unterminated"):
            raise InputError(
                f"Line {line:,} is cut off: the JSON ends too soon. "
                "Export the file again, or mend that line."
            ) from None
        raise InputError(
            f"Line {line:,} is not valid JSON at column {error.colno:,}: "
            f"{error.msg.removesuffix(' at')}. Mend or delete that line."
        ) from None
    return values


def _check_depth(data: bytes) -> None:
    """Before parsing, because parsers recurse."""
    brackets = _STRING.sub(b"", data).translate(None, _ALL_BUT_BRACKETS)
    if any(depth > JSON_DEPTH for depth in accumulate(1 if b in b"[{" else -1 for b in brackets)):
        raise InputError(f"The JSON is nested more than {JSON_DEPTH} deep, which is the limit.")
