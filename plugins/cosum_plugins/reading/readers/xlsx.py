"""Excel workbooks."""

import io
import zipfile
import zlib
from contextlib import suppress
from functools import reduce
from typing import IO, NamedTuple

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.columns import recognise
from cosum_plugins.reading.content import blocks
from cosum_plugins.reading.header import (
    ROWS_TO_SEARCH,
    column_names,
    data_rows,
    find_header,
    skipped_above,
)
from cosum_plugins.reading.limits import CELL_BYTES, check_unpacked, explodes
from cosum_plugins.reading.names import holds_text, match, quoted
from cosum_plugins.shared.meter import counter, part, tracked

# A cell that is only formatted has nothing inside.
_FILLED_CELL = r"""\sr=["'][A-Z]{1,3}[0-9]{1,9}["'][^<>/]*>\s*<[^/]"""
_UNREADABLE = (
    "It is not a workbook, or is cut off, damaged or locked with a password. "
    "Save it again as xlsx or CSV; unpack a zip archive first."
)


class _Sheet(NamedTuple):
    name: str
    score: int
    above: list[list[str]]
    header: list[str] | None
    body: pl.DataFrame

    def table(self, options: ReadOptions) -> pl.DataFrame:
        names = column_names(self.header, self.body.width, options)
        columns = zip(self.body, names, strict=True)
        # A stray cell far to the right leaves thousands of columns with no name and no value.
        kept = {name: cells for cells, name in columns if cells.count() or not name.isdigit()}
        return data_rows(pl.DataFrame(kept or {names[0]: self.body.to_series()}))


class Xlsx:
    """Excel workbooks: the sheets whose header names the reviews, or else the longest sheet."""

    binary = True

    def __init__(self) -> None:
        self.notes: list[str] = []

    def read(self, stream: IO[bytes], options: ReadOptions) -> list[pl.DataFrame]:
        grids = _grids(stream.read())
        sheets = [_sheet(name, grid, options) for name, grid in grids.items() if grid.height]
        if not sheets:
            return []
        best = max(
            sheets, key=lambda sheet: (sheet.body.height > 0, sheet.score, sheet.body.height)
        )
        model = best.table(options)
        tables = {}
        for sheet in sheets:
            table = model if sheet is best else _in_the_columns_of(model, sheet, options)
            if table is not None:
                tables[sheet.name] = table
                self.notes += skipped_above(sheet.above)
        if len(sheets) > 1:
            others = [sheet.name for sheet in sheets if sheet.name not in tables]
            left = f", not {quoted(others)}" if others else ""
            self.notes.append(f"Read the sheet{'s' * (len(tables) > 1)} {quoted(tables)}{left}.")
        if len(tables) > 1 and "sheet" not in model.columns:
            tables = {name: own.with_columns(sheet=pl.lit(name)) for name, own in tables.items()}
        return [pl.concat(tables.values(), how="diagonal")]


def _sheet(name: str, grid: pl.DataFrame, options: ReadOptions) -> _Sheet:
    head = [list(row) for row in grid.head(ROWS_TO_SEARCH).fill_null("").rows()]
    row, score = find_header(head, options)
    header = head[row] if row >= 0 else None
    return _Sheet(name, score, head[: max(row, 0)], header, grid.slice(row + 1))


def _in_the_columns_of(
    model: pl.DataFrame, sheet: _Sheet, options: ReadOptions
) -> pl.DataFrame | None:
    """Another sheet under the model's headers, if it has reviews too."""
    if sheet.header is None:
        return None
    table = sheet.table(options)
    if table.columns == model.columns:
        return table
    with suppress(InputError):
        wanted, own = recognise(model, options), recognise(table, options)
        # "Comments" beside ratings are reviews; in a list of products, they are not.
        if any(match(header, table.columns) for header in wanted.texts.values()) or (
            "rating" in own.used and any(holds_text(h, options) for h in own.texts.values())
        ):
            names = {h: wanted.used.get(role, h) for role, h in own.used.items()}
            displaced = set(names.values()) - set(names)
            return table.drop(displaced, strict=False).rename(names)
    return None


def _grids(data: bytes) -> dict[str, pl.DataFrame]:
    import fastexcel

    try:
        if data.startswith(b"PK"):
            with part(0.45):
                _check_size(data)
        book = fastexcel.read_excel(data)
        sheets = [book.load_sheet(n, header_row=None, dtypes="string") for n in book.sheet_names]
        return {s.name: s.to_polars() for s in sheets if s.visible == "visible" and s.width}
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise InputError(_UNREADABLE) from None


def _check_size(data: bytes) -> None:
    """The parser holds the whole rectangle around the filled cells, however few they are."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = archive.infolist()
        check_unpacked(sum(file.file_size for file in files), len(data), "save it as CSV")
        cells = 0
        sheets = [file for file in files if "worksheets/" in file.filename]
        for file in tracked(sheets, [file.file_size for file in sheets]):
            with archive.open(file) as sheet:
                column, row = _last_filled(sheet, file.file_size)
            cells += (
                reduce(lambda number, letter: number * 26 + letter - 64, column.encode(), 0) * row
            )
            if explodes(cells * CELL_BYTES, len(data)):
                raise InputError(
                    f"A sheet reaches cell {column}{row}, which is past the limit for so small a "
                    "file. Delete the stray cells, or save it as CSV."
                )


def _last_filled(sheet: IO[bytes], size: int) -> tuple[str, int]:
    """The last column and row. A sheet's own <dimension> may be missing, or count empty cells."""
    column, row, overlap = "", 0, b""
    count = counter(size)
    for block in blocks(sheet):
        found = pl.Series([(overlap + block).decode("ascii", "ignore")]).str.extract_all(
            _FILLED_CELL
        )
        cells = found.explode(empty_as_null=False)
        columns = cells.str.extract("([A-Z]+)").unique().to_list()
        column = max([column, *columns], key=lambda letters: (len(letters), letters))
        row = max([row, *cells.str.extract("([0-9]+)").cast(pl.Int64).top_k(1)])
        overlap = block[-200:]
        count(len(block))
    return column, row
