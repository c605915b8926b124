"""Write the table of `cosum tag`."""

from pathlib import Path
from typing import BinaryIO

import polars as pl
import polars.selectors as cs

from cosum import ConfigError
from cosum_plugins.writing.csv import Csv
from cosum_plugins.writing.json import write_rows
from cosum_plugins.writing.xlsx import write_workbook

FORMATS = ("csv", "xlsx", "parquet", "json")


def table_format(name: str | None, output: Path | None) -> str:
    name = name or (output.suffix[1:].lower() if output else "") or "csv"
    if name not in FORMATS:
        raise ConfigError(f"cosum tag writes {', '.join(FORMATS)}; not '{name}'. Pass --format.")
    return name


def write_table(table: pl.DataFrame, name: str, csv: Csv, stream: BinaryIO) -> None:
    if name == "parquet":
        if stream.isatty():
            raise ConfigError("Parquet cannot be shown on a terminal. Pass -o FILE.parquet.")
        table.write_parquet(stream)
        return
    table = table.with_columns(cs.binary().bin.encode("hex"))
    if name == "json":
        write_rows(table, stream)
        stream.write(b"\n")
        return
    table = table.with_columns(map(_as_cells, table))
    if name == "csv":
        csv.write_table(table, stream)
    else:
        write_workbook({"Tagged": table}, stream)


def _as_cells(column: pl.Series) -> pl.Series:
    """A sheet has numbers and text; a list becomes JSON."""
    if column.dtype.is_nested():
        encoded = column.rename("v").to_frame().to_struct().struct.json_encode()
        return encoded.str.strip_prefix('{"v":').str.strip_suffix("}").alias(column.name)
    if column.dtype.is_integer() or column.dtype.is_float():
        return column
    return column.dt.to_string() if column.dtype.is_temporal() else column.cast(pl.String)
