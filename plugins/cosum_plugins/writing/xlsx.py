"""An Excel workbook whose cells are strings and numbers, never formulas or links."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from io import BytesIO
from typing import Any, BinaryIO, ClassVar, NamedTuple
from zipfile import ZIP64_LIMIT, ZIP_DEFLATED, ZipFile

import polars as pl

from cosum import ConfigError, Result, hookimpl
from cosum_plugins.shared.comparison import Comparison, lettered
from cosum_plugins.shared.frames import verdict_passages
from cosum_plugins.shared.meter import advance, muted, tracked
from cosum_plugins.writing.sheet_rows import rows_as_xml
from cosum_plugins.writing.tables import compared_evidence, group_shares, section_counts

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CREATED = datetime(2000, 1, 1)  # fixed, so that the same result gives the same bytes
WIDEST_COLUMN = 70
EFFORT = 2  # zlib's usual 6 takes twice as long


class _Styles(NamedTuple):
    heading: int
    columns: list[int]


@dataclass
class Xlsx:
    """An Excel workbook: a sheet of points and a sheet of their evidence."""

    extensions: ClassVar = (".xlsx",)

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        tables = {
            "Points": result.to_frame(),
            "Evidence": result.to_frame(evidence=True),
            "Sections": section_counts(result),
            "Uncovered": result.to_frame(uncovered=True).drop("point"),
            "Verdicts": verdict_passages(result),
            **({"Groups": group_shares(result)} if "groups" in result.frame.columns else {}),
            "About": _about(result),
        }
        advance(0.1)
        write_workbook(tables, stream)

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        entities = lettered(comparison.entities).items()
        tables = {
            "Points": comparison.to_frame(),
            "Evidence": compared_evidence(comparison),
            "Entities": pl.DataFrame([{"side": key, **vars(one)} for key, one in entities]),
            "About": _about(comparison),
        }
        write_workbook(tables, stream)


def _about(result: Result | Comparison) -> pl.DataFrame:
    rows = [*(("note", note) for note in result.notes), ("signature", result.signature)]
    return pl.DataFrame(rows, schema=["item", "value"], orient="row")


def write_workbook(tables: Mapping[str, pl.DataFrame], stream: BinaryIO) -> None:
    if stream.isatty():
        raise ConfigError("A workbook cannot be shown on a terminal. Pass -o FILE.xlsx.")
    if (width := max(table.width for table in tables.values())) > SHEET_COLUMNS:
        raise ConfigError(f"{width:,} columns are too many for a sheet. Write a CSV file.")
    sheets = {
        name if number == 1 else f"{name} {number}": part
        for name, table in tables.items()
        for number, part in enumerate(list(table.iter_slices(SHEET_ROWS - 1)) or [table], 1)
    }
    blank, styles = _blank_workbook(sheets)
    filling = {
        f"xl/worksheets/sheet{number}.xml": sheet
        for number, sheet in enumerate(zip(sheets.values(), styles, strict=True), 1)
    }
    # Through a buffer, as a zip file written to a pipe would have other bytes.
    packed = BytesIO()
    with ZipFile(blank) as parts, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=EFFORT) as book:
        names = parts.namelist()
        sizes = [filling[name][0].estimated_size() if name in filling else 0 for name in names]
        for name in tracked(names, sizes):
            is_huge = name in filling and _may_be_huge(filling[name][0])
            xml = parts.read(name)
            with book.open(name, "w", force_zip64=is_huge) as part:
                part.writelines(_filled(xml, *filling[name]) if name in filling else [xml])
    stream.write(packed.getbuffer())


def _blank_workbook(sheets: Mapping[str, pl.DataFrame]) -> tuple[BytesIO, list[_Styles]]:
    """All but the cells, for each of which XlsxWriter would take five microseconds."""
    from xlsxwriter import Workbook

    blank = BytesIO()
    with Workbook(blank, {"in_memory": True}) as book:
        book.set_properties({"created": CREATED})
        heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#17607d"})
        # Of several formats that are alike, only the first would get a number.
        styled = cache(lambda **style: book.add_format(style))
        formats = [
            _lay_out(book.add_worksheet(name), table, heading, styled)
            for name, table in sheets.items()
        ]
    # Formats get their numbers as the workbook is closed.
    return blank, [_Styles(heading.xf_index, [f.xf_index for f in own]) for own in formats]


def _lay_out(
    sheet: Any, table: pl.DataFrame, heading: Any, styled: Callable[..., Any]
) -> list[Any]:
    """Gives the columns' formats."""
    formats = []
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    sheet.write_blank(0, 0, None, heading)  # or the format would be left out
    for place, column in enumerate(table):
        longest: Any = column.dtype == pl.String and (column.str.len_chars().max() or 0)
        style: dict[str, Any] = {"valign": "top", "text_wrap": longest > WIDEST_COLUMN}
        if column.dtype == pl.String:
            style["num_format"] = "@"  # stays text even after the cell is edited
        elif column.name.endswith("share"):
            style["num_format"] = "0.0%"
        width = min(max(longest, len(column.name) + 2), WIDEST_COLUMN)
        formats.append(styled(**style))
        sheet.set_column(place, place, max(width, 7) + 2, formats[-1])
    return formats


def _filled(blank: bytes, table: pl.DataFrame, styles: _Styles) -> Iterator[bytes]:
    from xlsxwriter.utility import xl_rowcol_to_cell

    before, after = re.split(rb"(?<=<sheetData>).*(?=</sheetData>)", blank)
    names = pl.DataFrame([table.columns], orient="row")
    last = xl_rowcol_to_cell(table.height, table.width - 1)
    yield re.sub(rb'(?<=<dimension ref=")[^"]*', f"A1:{last}".encode(), before)
    with muted():
        headings = list(rows_as_xml(names, [styles.heading] * table.width, first_row=1))
    yield from headings
    yield from rows_as_xml(table, styles.columns, first_row=2)
    yield after


def _may_be_huge(table: pl.DataFrame) -> bool:
    """A zip file must know beforehand, and some programs read its form for huge parts badly."""
    # At most 7 bytes for a character that is escaped, and 100 for the markup of a cell.
    return 7 * table.estimated_size() + 100 * table.height * table.width > ZIP64_LIMIT
