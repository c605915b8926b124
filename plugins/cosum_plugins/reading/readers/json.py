"""JSON, by Python's json, which takes the NaNs, mixed types and half emoji of real exports."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.content import blocks
from cosum_plugins.reading.envelopes import unwrap
from cosum_plugins.reading.limits import too_deep
from cosum_plugins.reading.records import from_records

_SPACE = re.compile(r"[\s\ufeff]*")
_BETWEEN_OBJECTS = re.compile(rb"}\r?\n(?={)")
_PIECE_BYTES = 50_000


class Json:
    """JSON: one record a line, an array, or an object that holds the reviews."""

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        start = stream.tell()
        by_line = _is_json_lines(stream)
        stream.seek(start)
        lines_above = 0
        for block in blocks(stream) if by_line else [stream.read()]:
            block += stream.readline()
            values = _decode(block, lines_above)
            alone = not by_line and len(values) == 1
            yield from_records(_records(values, options, alone), options)
            lines_above += block.count(b"\n")


def _is_json_lines(stream: IO[bytes]) -> bool:
    """Whether the first line is a whole object, and more lines follow."""
    lines = filter(None, map(bytes.strip, stream))
    first = next(lines, b"")
    return first.startswith(b"{") and first.endswith(b"}") and next(lines, b"").startswith(b"{")


def _records(values: list[Any], options: ReadOptions, alone: bool) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list):
            yield from value
        elif isinstance(value, dict) and (alone or "data" in value or "results" in value):
            yield from unwrap(value, options)
        else:
            yield value


def _decode(block: bytes, lines_above: int) -> list[Any]:
    """In pieces: one emoji would make a string of the whole block take four bytes a letter."""
    values, start = [], 0
    while start < len(block):
        joint = _BETWEEN_OBJECTS.search(block, start + _PIECE_BYTES)
        piece = block[start : joint.end() if joint else None]
        try:
            values += _values(piece.decode(), lines_above)
        except InputError:  # only what follows tells a faulty value from one that is cut off
            return values + _values(block[start:].decode(), lines_above)
        start, lines_above = start + len(piece), lines_above + piece.count(b"\n")
    return values


def _values(text: str, lines_above: int) -> list[Any]:
    """All the values, however they are spread over lines."""
    decode, values, end = json.JSONDecoder().raw_decode, [], 0
    try:
        while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
            value, end = decode(text, start)
            values.append(value)
    except RecursionError:
        raise too_deep() from None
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
