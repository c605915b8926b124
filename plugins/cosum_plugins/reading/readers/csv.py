"""Delimited text, by Python's csv: polars drops stray quotes and fills short rows in silence."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.content import peek
from cosum_plugins.reading.header import column_names, data_rows, skipped_above
from cosum_plugins.reading.layout import NO_SEPARATOR, find_layout
from cosum_plugins.reading.limits import MB, REVIEW_BYTES
from cosum_plugins.shared.wording import plural

_ROWS_OF_A_BLOCK = 20_000
_LINE_BREAK = re.compile(r"\r\n?|\n")
Rows = list[list[str]]


class Csv:
    """CSV and TSV, with commas, semicolons, tabs or bars."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._short_lines: list[int] = []

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        self._layout = layout = find_layout(peek(stream), options)
        names = column_names(layout.header, layout.width, options)
        self.notes += skipped_above(layout.above)
        self._start = stream.tell()
        stream.seek(-1, io.SEEK_END)
        self._ends_with_break = stream.read() in b"\r\n"
        self._text = io.TextIOWrapper(stream, "utf-8", newline="")
        field_limit = csv.field_size_limit(REVIEW_BYTES)
        try:
            for rows in self._blocks(layout.lines_above_data, quotes=True):
                cells = pl.Series(list(chain.from_iterable(rows)), dtype=pl.String)
                columns = {name: cells.gather_every(len(names), n) for n, name in enumerate(names)}
                yield data_rows(pl.DataFrame(columns))
        finally:
            csv.field_size_limit(field_limit)
        if short := self._short_lines:
            self.notes.append(
                f"Line {short[0]:,} has fewer fields than the header "
                f"({plural(len(short), 'line')} in all). "
                "If a text goes on in the next line, put quotes around it."
            )

    def _lines(self, skipped: int) -> Iterator[str]:
        self._text.seek(self._start)
        return islice(self._text, skipped, None)

    def _blocks(self, skipped: int, quotes: bool) -> Iterator[Rows]:
        """The rows below the first `skipped` lines, all as wide as the header."""
        layout = self._layout
        reader = csv.reader(
            self._lines(skipped),
            delimiter=layout.separator,
            quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
            skipinitialspace=layout.padded,
            strict=True,
        )
        rows: Rows
        try:
            while True:
                line, rows = skipped + reader.line_num + 1, []
                rows.extend(islice(reader, _ROWS_OF_A_BLOCK))  # keeps the rows before a fault
                if not rows:
                    return
                is_last = len(rows) < _ROWS_OF_A_BLOCK
                yield self._evened(rows, line, may_be_cut=is_last and not self._ends_with_break)
        except csv.Error as error:
            fault = str(error)
        faulty_line = line + sum(map(_height, rows))
        yield self._evened(rows, line, may_be_cut=False)
        is_cut = "end of data" in fault and not self._ends_with_break
        # Many tab-separated files and plain lists never quote, so their quotes are just text.
        if quotes and layout.separator in ("\t", NO_SEPARATOR) and not is_cut:
            yield from self._blocks(faulty_line - 1, quotes=False)
        else:
            raise self._fault(faulty_line, _in_plain_words(fault))

    def _evened(self, rows: Rows, line: int, may_be_cut: bool) -> Rows:
        width = self._layout.width
        if set(map(len, rows)) <= {width}:
            return rows
        for row in rows:
            if any(map(str.strip, row[width:])):
                raise self._fault(
                    line,
                    f"has {len(row)} fields, but the header has {width}. "
                    f"Put quotes around any text that contains {self._layout.separator!r}.",
                )
            if len(row) < width and any(map(str.strip, row)):
                if may_be_cut and row is rows[-1]:
                    raise self._fault(
                        line,
                        f"is cut off: it has {len(row)} of {width} fields. "
                        "Export the file again, or delete that line.",
                    )
                self._short_lines.append(line)
            line += _height(row)
        return [row[:width] + [""] * (width - len(row)) for row in rows]

    def _fault(self, line: int, cause: str) -> InputError:
        if '\\"' in next(self._lines(line - 1), ""):
            cause = 'escapes a quote with a backslash. Replace each \\" in the file with "".'
        return InputError(f"Line {line:,} {cause}")


def _height(row: list[str]) -> int:
    """The lines that it took in the file."""
    return 1 + len(_LINE_BREAK.findall(" ".join(row)))


def _in_plain_words(fault: str) -> str:
    if "field limit" in fault:
        return (
            f"has a field longer than {REVIEW_BYTES // MB} MB, the limit. "
            "Look there for a quote that is never closed."
        )
    if "end of data" in fault:
        return (
            "opens a quote that is never closed; the file may be cut off. "
            "Export it again, or mend that line."
        )
    return 'has a stray quote. Inside quotes, write each " as "".'
