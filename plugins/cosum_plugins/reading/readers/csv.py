"""Delimited text. polars parses it; Python's csv takes over where that balks, and names lines."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.content import peek
from cosum_plugins.reading.header import column_names, data_rows
from cosum_plugins.reading.layout import NO_SEPARATOR, Layout, find_layout
from cosum_plugins.reading.limits import BLOCK_BYTES, MB, REVIEW_BYTES
from cosum_plugins.reading.names import counted

_ROWS_OF_A_BLOCK = 20_000


class Csv:
    """CSV and TSV, with commas, semicolons, tabs or bars."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        head = peek(stream)
        layout = find_layout(head, options)
        schema = dict.fromkeys(column_names(layout.header, layout.width, options), pl.String)
        stream.read(sum(map(len, head.splitlines(keepends=True)[: layout.lines_above_data])))
        while not layout.padded:
            start = stream.tell()
            if (table := _parse(_whole_rows(stream), layout, schema)) is None:
                stream.seek(start)
                break
            yield data_rows(table)
        yield from map(data_rows, _parse_rest(stream, layout, schema, self.notes))


def _whole_rows(stream: IO[bytes]) -> bytes:
    """A block that ends with a line, outside quotes; empty if no such end is near."""
    parts = [stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES)]
    quotes, limit = parts[0].count(b'"'), stream.tell() + BLOCK_BYTES
    while quotes % 2 and stream.tell() < limit and (line := stream.readline(BLOCK_BYTES)):
        parts.append(line)
        quotes += line.count(b'"')
    return b"" if quotes % 2 or not parts[-1].endswith(b"\n") else b"".join(parts)


def _parse(block: bytes, layout: Layout, schema: dict[str, type[pl.String]]) -> pl.DataFrame | None:
    # polars drops stray quotes and fills short rows without a word, so it gets no such block.
    separator = f"\\x{ord(layout.separator):02x}"
    field = rf'(?:"(?:[^"]|"")*"|[^"{separator}\r\n]*)'
    well_formed = rf"^(?:(?:{field}(?:{separator}{field}){{{layout.width - 1}}})?\r?\n)+$"
    try:
        if not pl.Series([block]).cast(pl.String).str.contains(well_formed).item():
            return None
        # The first row sets the width for polars, so it gets a full, blank one.
        blank = (layout.separator * (layout.width - 1) + "\n").encode()
        return pl.read_csv(
            blank + block, has_header=False, separator=layout.separator, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None


def _parse_rest(
    stream: IO[bytes], layout: Layout, schema: dict[str, type[pl.String]], notes: list[str]
) -> Iterator[pl.DataFrame]:
    def parse(quotes: bool) -> Iterator[pl.DataFrame]:
        stream.seek(start)
        rows = _rows(stream, layout, quotes, notes)
        while batch := list(islice(rows, _ROWS_OF_A_BLOCK)):
            yield pl.DataFrame(batch, schema, orient="row")

    start, field_limit = stream.tell(), csv.field_size_limit(REVIEW_BYTES)
    try:
        # Many tab-separated files and plain lists never quote, so their quotes are just text.
        may_be_text = layout.separator in ("\t", NO_SEPARATOR)
        yield from parse(quotes=not (may_be_text and _has_stray_quotes(stream, layout)))
    finally:
        csv.field_size_limit(field_limit)


def _has_stray_quotes(stream: IO[bytes], layout: Layout) -> bool:
    try:
        deque(_rows(stream, layout, quotes=True, notes=[]), maxlen=0)
    except _StrayQuoteError:
        return True
    return False


class _StrayQuoteError(InputError):
    pass


def _rows(stream: IO[bytes], layout: Layout, quotes: bool, notes: list[str]) -> Iterator[list[str]]:
    start, width = stream.tell(), layout.width
    last_line, lines_done = b"", 0
    short: list[int] = []

    def lines() -> Iterator[str]:
        nonlocal last_line
        for piece in stream:
            for last_line in piece.splitlines(keepends=True):
                yield last_line.decode()

    def line(done: int) -> str:
        stream.seek(0)
        above = 0
        while stream.tell() < start:
            above += stream.read(min(BLOCK_BYTES, start - stream.tell())).count(b"\n")
        return f"Line {max(above, layout.lines_above_data) + done + 1:,}"

    reader = csv.reader(
        lines(),
        delimiter=layout.separator,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=layout.padded,
        strict=True,
    )
    try:
        for row in reader:
            if any(map(str.strip, row[width:])):
                raise InputError(
                    f"{line(lines_done)} has {len(row)} fields, but the header has {width}. "
                    f"Put quotes around any text that contains {layout.separator!r}."
                )
            if len(row) < width and last_line.strip() and last_line[-1] not in b"\r\n":
                raise InputError(
                    f"{line(lines_done)} is cut off: it has {len(row)} of {width} fields. "
                    "Export the file again, or delete that line."
                )
            if len(row) < width and any(map(str.strip, row)):
                short.append(lines_done)
            lines_done = reader.line_num
            yield row[:width] + [""] * (width - len(row))
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(
                f"{line(lines_done)} has a field longer than {REVIEW_BYTES // MB} MB, the limit. "
                "Look there for a quote that is never closed."
            ) from None
        if "end of data" not in str(error):
            raise _StrayQuoteError(
                f'{line(lines_done)} has a stray quote. Inside quotes, write each " as "".'
            ) from None
        fault = _StrayQuoteError if last_line.endswith(b"\n") else InputError
        raise fault(
            f"{line(lines_done)} opens a quote that is never closed; the file may be cut off. "
            "Export it again, or mend that line."
        ) from None
    if short:
        notes.append(
            f"{line(short[0])} has fewer fields than the header ({counted(len(short), 'line')} in "
            "all). If a text goes on in the next line, put quotes around it."
        )
