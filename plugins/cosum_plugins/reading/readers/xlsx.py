"""Excel workbooks."""

import io
import re
import zipfile
import zlib
from functools import reduce
from typing import IO

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.header import ROWS_TO_SEARCH, column_names, data_rows, find_header
from cosum_plugins.reading.limits import SHEET_CELLS, check_unpacked
from cosum_plugins.reading.names import quoted

_LAST_CELL = re.compile(rb'<(?:\w+:)?dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_UNREADABLE = (
    "It is not a workbook, or is cut off, damaged or locked with a password. "
    "Save it again as xlsx or CSV; unpack a zip archive first."
)


class Xlsx:
    """Excel workbooks: the sheets whose header names the reviews, or else the longest sheet."""

    binary = True

    def __init__(self) -> None:
        self.notes: list[str] = []

    def read(self, stream: IO[bytes], options: ReadOptions) -> list[pl.DataFrame]:
        grids = {name: grid for name, grid in _grids(stream.read()).items() if grid.height}
        if not grids:
            return []
        heads = {
            name: grid.head(ROWS_TO_SEARCH).fill_null("").rows() for name, grid in grids.items()
        }
        headers = {name: find_header(head, options) for name, head in heads.items()}

        def header(name: str) -> tuple[str, ...] | None:
            return heads[name][headers[name].row] if headers[name].row >= 0 else None

        best = max(grids, key=lambda name: (headers[name].score, grids[name].height))
        alike = [
            name for name in grids if name == best or (header(name) == header(best) is not None)
        ]
        names = column_names(header(best), grids[best].width, options)
        tables = []
        for name in alike:
            grid = grids[name].slice(headers[name].row + 1)
            table = data_rows(grid.rename(dict(zip(grid.columns, names, strict=True))))
            if len(alike) > 1 and "sheet" not in names:
                table = table.with_columns(sheet=pl.lit(name))
            tables.append(table)
        if len(grids) > 1:
            others = [name for name in grids if name not in alike]
            left = f", not {quoted(others)}" if others else ""
            self.notes.append(f"Read the sheet{'s' * (len(alike) > 1)} {quoted(alike)}{left}.")
        return [pl.concat(tables)]


def _grids(data: bytes) -> dict[str, pl.DataFrame]:
    import fastexcel

    try:
        if data.startswith(b"PK"):
            _check_size(data)
        book = fastexcel.read_excel(data)
        sheets = [book.load_sheet(n, header_row=None, dtypes="string") for n in book.sheet_names]
        return {s.name: s.to_polars() for s in sheets if s.visible == "visible" and s.width}
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise InputError(_UNREADABLE) from None


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        check_unpacked(sum(part.file_size for part in parts), len(data), "save it as CSV")
        for part in parts:
            if "worksheets/" not in part.filename:
                continue
            with archive.open(part) as sheet:
                last = _LAST_CELL.search(sheet.read(4096))
            # The parser holds the whole rectangle, however few of its cells are filled.
            if (
                last
                and reduce(lambda n, c: n * 26 + c - 64, last[1], 0) * int(last[2]) > SHEET_CELLS
            ):
                raise InputError(
                    f"A sheet reaches cell {(last[1] + last[2]).decode()}, past the limit of "
                    f"{SHEET_CELLS:,} cells. Delete the stray cells, or save it as CSV."
                )
