"""An Excel workbook whose cells are strings and numbers, never formulas or links."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import Any, BinaryIO, ClassVar

import polars as pl

from cosum import ConfigError, Result, hookimpl
from cosum_plugins.shared.comparison import Comparison, lettered
from cosum_plugins.shared.frames import verdict_passages
from cosum_plugins.writing.tables import compared_evidence, group_shares, section_counts

SHEET_ROWS = 1_048_576
SHEET_COLUMNS = 16_384
CELL_UNITS = 32_767  # Excel counts UTF-16 units
CREATED = datetime(2000, 1, 1)  # fixed, so that the same result gives the same bytes
WIDEST_COLUMN = 70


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
    from xlsxwriter import Workbook

    # Through a buffer, as a zip file written to a pipe would have other bytes.
    packed = BytesIO()
    with Workbook(
        packed, {"constant_memory": True, "use_zip64": True, "nan_inf_to_errors": True}
    ) as book:
        book.set_properties({"created": CREATED})
        for name, table in tables.items():
            parts = list(table.iter_slices(SHEET_ROWS - 1)) or [table]
            for number, part in enumerate(parts, 1):
                _add_sheet(book, name if number == 1 else f"{name} {number}", part)
    stream.write(packed.getvalue())


def _add_sheet(book: Any, name: str, table: pl.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, table.height, table.width - 1)
    heading = book.add_format({"bold": True, "font_color": "white", "bg_color": "#17607d"})
    for place, column in enumerate(table):
        longest: Any = column.cast(pl.String).str.len_chars().max() or 0
        style: dict[str, Any] = {"valign": "top", "text_wrap": longest > WIDEST_COLUMN}
        if column.dtype == pl.String:
            style["num_format"] = "@"  # stays text even after the cell is edited
        elif column.name.endswith("share"):
            style["num_format"] = "0.0%"
        width = min(max(longest * (column.dtype == pl.String), len(column.name) + 2), WIDEST_COLUMN)
        sheet.set_column(place, place, max(width, 7) + 2, book.add_format(style))
        _write_text(sheet, 0, place, _fit(column.name), heading)
    for row, values in enumerate(table.iter_rows(), 1):
        for place, value in enumerate(values):
            if isinstance(value, str):
                _write_text(sheet, row, place, _fit(value))
            elif value is not None:
                sheet.write_number(row, place, value)


def _write_text(sheet: Any, row: int, column: int, text: str, *style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text XML and copy it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(row, column, text, *style)


def _fit(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * CELL_UNITS:
        return text
    return units[: 2 * (CELL_UNITS - 1)].decode("utf-16-le", "ignore") + "…"
