"""Delimited text. polars parses it; Python's csv takes over where that balks, and names lines."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.input.content import blocks, peek
from cosum_plugins.input.limits import BLOCK_BYTES, MB, REVIEW_BYTES
from cosum_plugins.readers.header import column_names, data_rows
from cosum_plugins.readers.layout import NO_SEPARATOR, Layout, find_layout

_ROWS_OF_A_BLOCK = 20_000
_LONE_CR = re.compile(rb"\r(?!\n)")


class Csv:
    """CSV and TSV, with commas, semicolons, tabs or bars."""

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
        yield from map(data_rows, _parse_rest(stream, layout, schema))


def _whole_rows(stream: IO[bytes]) -> bytes:
    """A block that ends with a line, outside quotes; empty if no such end is near."""
    parts = [stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES)]
    quotes, limit = parts[0].count(b'"'), stream.tell() + BLOCK_BYTES
    while quotes % 2 and stream.tell() < limit and (line := stream.readline(BLOCK_BYTES)):
        parts.append(line)
        quotes += line.count(b'"')
    return b"" if quotes % 2 or not parts[-1].endswith(b"\n") else b"".join(parts)


def _parse(block: bytes, layout: Layout, schema: dict[str, type[pl.String]]) -> pl.DataFrame | None:
    if not block or (b"\r" in block and _LONE_CR.search(block)):
        return None
    try:
        # The first row sets the width for polars, so it gets a full, blank one.
        blank = (layout.separator * (layout.width - 1) + "\n").encode()
        return pl.read_csv(
            blank + block, has_header=False, separator=layout.separator, schema=schema
        )
    except pl.exceptions.PolarsError:
        return None


def _parse_rest(
    stream: IO[bytes], layout: Layout, schema: dict[str, type[pl.String]]
) -> list[pl.DataFrame]:
    def parse(quotes: bool) -> list[pl.DataFrame]:
        stream.seek(start)
        rows = _rows(stream, layout, quotes)
        batches = iter(lambda: list(islice(rows, _ROWS_OF_A_BLOCK)), [])
        return [pl.DataFrame(batch, schema, orient="row") for batch in batches]

    start, field_limit = stream.tell(), csv.field_size_limit(REVIEW_BYTES)
    try:
        return parse(quotes=True)
    except _StrayQuoteError:
        # Many tab-separated files and plain lists never quote, so their quotes are just text.
        if layout.separator not in ("\t", NO_SEPARATOR):
            raise
        return parse(quotes=False)
    finally:
        csv.field_size_limit(field_limit)


class _StrayQuoteError(InputError):
    pass


def _rows(stream: IO[bytes], layout: Layout, quotes: bool) -> Iterator[list[str]]:
    start, width = stream.tell(), layout.width
    last_line, lines_done = b"", 0

    def lines() -> Iterator[str]:
        nonlocal last_line
        for piece in stream:
            for last_line in piece.splitlines(keepends=True):  # noqa: B020
                yield last_line.decode()

    def line() -> str:
        stream.seek(0)
        above = sum(
            block[: max(0, start - n * BLOCK_BYTES)].count(b"\n")
            for n, block in enumerate(blocks(stream))
        )
        return f"Line {max(above, layout.lines_above_data) + lines_done + 1:,}"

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
                    f"{line()} has {len(row)} fields, but the header has {width}. "
                    f"Put quotes around any text that contains {layout.separator!r}."
                )
            if len(row) < width and last_line.strip() and last_line[-1] not in b"\r\n":
                raise InputError(
                    f"{line()} is cut off: it has {len(row)} of {width} fields. "
                    "Export the file again, or delete that line."
                )
            lines_done = reader.line_num
            yield row[:width] + [""] * (width - len(row))
    except csv.Error as error:
        if "field limit" in str(error):
            raise InputError(
                f"{line()} has a field longer than {REVIEW_BYTES // MB} MB, which is the limit. "
                "Look there for a quote that is never closed."
            ) from None
        if "end of data" not in str(error):
            raise _StrayQuoteError(
                f'{line()} has a stray quote. Inside a quoted field, write each " as "".'
            ) from None
        fault = _StrayQuoteError if last_line.endswith(b"\n") else InputError
        raise fault(
            f"{line()} opens a quote that is never closed; the file may be cut off. "
            "Export it again, or mend that line."
        ) from None
