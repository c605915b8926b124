"""A worksheet's rows as XML (ECMA-376, part 1, 18.3.1), made a column at a time."""

from collections.abc import Iterator, Sequence

import polars as pl

from cosum_plugins.shared.frames import tracked_slices

CELL_UNITS = 32_767  # Excel counts UTF-16 units
ROWS_AT_ONCE, CELLS_AT_ONCE = 10_000, 1_000_000
# XML cannot hold most control characters, and reads a carriage return as a line feed.
_UNWRITABLE = [*range(0x9), *range(0xB, 0x20), 0xFFFE, 0xFFFF]
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {chr(c): f"_x{c:04X}_" for c in _UNWRITABLE}
_ROW = pl.col("row")


def rows_as_xml(table: pl.DataFrame, styles: Sequence[int], first_row: int) -> Iterator[bytes]:
    """`styles` has each column's number in the workbook's styles. A null leaves no cell."""
    from xlsxwriter.utility import xl_col_to_name

    letters = [xl_col_to_name(place) for place in range(table.width)]
    table = pl.DataFrame(dict(zip(letters, map(_fitted, table), strict=True)))
    cells = map(_cell, letters, table.dtypes, styles)
    row = pl.concat_str(
        pl.format('<row r="{}">', _ROW), *cells, pl.lit("</row>"), ignore_nulls=True
    )
    numbered = table.with_row_index("row", first_row).cast({"row": pl.String})
    for part in tracked_slices(numbered, min(CELLS_AT_ONCE // table.width, ROWS_AT_ONCE)):
        yield part.select(row.str.join().cast(pl.Binary)).item()


def _cell(letter: str, kind: pl.DataType, style: int) -> pl.Expr:
    def element(*content: str | pl.Expr) -> pl.Expr:
        parts = [f'<c r="{letter}', _ROW, f'" s="{style}"', *content, "</c>"]
        return pl.concat_str(pl.lit(part) if isinstance(part, str) else part for part in parts)

    value = pl.col(letter)
    if kind.is_float():
        number = element("><v>", value.cast(pl.String).str.strip_suffix(".0"), "</v>")
        error = element(' t="e"><v>#NUM!</v>')
        return pl.when(value.is_finite()).then(number).when(value.is_not_null()).then(error)
    if kind.is_numeric() or kind == pl.Boolean:
        return element("><v>", value.cast(pl.UInt8) if kind == pl.Boolean else value, "</v>")
    # What looks like an escape is itself escaped.
    text = value.cast(pl.String).str.replace_all("_x[0-9A-Fa-f]{4}_", "_x005F$0")
    is_padded = text.str.contains(r"^\s|\s$")
    opening = pl.when(is_padded).then(pl.lit('<t xml:space="preserve">')).otherwise(pl.lit("<t>"))
    return element(' t="inlineStr"><is>', opening, text.str.replace_many(_ESCAPES), "</t></is>")


def _fitted(column: pl.Series) -> pl.Series:
    if column.dtype != pl.String:
        return column
    if (long := (column.str.len_bytes() > CELL_UNITS).arg_true()).is_empty():
        return column
    return column.clone().scatter(long, [_fit(text) for text in column.gather(long)])


def _fit(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * CELL_UNITS:
        return text
    return units[: 2 * (CELL_UNITS - 1)].decode("utf-16-le", "ignore") + "…"
