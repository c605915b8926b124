"""Write the table of `cosum tag`."""

from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import polars as pl
import polars.selectors as cs

from cosum import ConfigError, Sparse
from cosum_plugins.writing.csv import ROWS_PER_WRITE, Csv, as_lines
from cosum_plugins.writing.json import write_rows
from cosum_plugins.writing.xlsx import write_workbook

FORMATS = ("csv", "xlsx", "parquet", "json")
MARKS_PER_WRITE = 4_000_000


class Tags(NamedTuple):
    """`marks` is rows by `names`: 1 where the review makes the point."""

    names: list[str]
    marks: Sparse

    def columns(self) -> list[pl.Series]:
        return list(map(pl.Series, self.names, self.marks.T.toarray(order="C")))


def table_format(name: str | None, output: Path | None) -> str:
    name = name or (output.suffix[1:].lower() if output else "") or "csv"
    if name not in FORMATS:
        raise ConfigError(f"cosum tag writes {', '.join(FORMATS)}; not '{name}'. Pass --format.")
    return name


def write_table(table: pl.DataFrame, tags: Tags, name: str, csv: Csv, stream: BinaryIO) -> None:
    if name == "parquet":
        if stream.isatty():
            raise ConfigError("Parquet cannot be shown on a terminal. Pass -o FILE.parquet.")
        table.hstack(tags.columns()).write_parquet(stream)
        return
    table = table.with_columns(cs.binary().bin.encode("hex"))
    if name == "json":
        write_rows(table.hstack(tags.columns()), stream)
        stream.write(b"\n")
        return
    table = table.with_columns(map(_as_cells, table))
    if name == "csv":
        stream.write(csv.header([*table.columns, *tags.names]))
        _write_lines(table, tags, stream)
    else:
        write_workbook({"Tagged": table.hstack(tags.columns())}, stream)


def _write_lines(table: pl.DataFrame, tags: Tags, stream: BinaryIO) -> None:
    """Nearly all marks are 0, so each line ends in a copy of zeros, with its few ones put in."""
    zeros = np.frombuffer(b",0" * len(tags.names) + b"\n", dtype=np.uint8)
    step = min(MARKS_PER_WRITE // len(zeros), ROWS_PER_WRITE)
    for start in range(0, table.height, step):
        lines = as_lines(table.slice(start, step), "\r").split(b"\r")[:-1]
        ends = np.tile(zeros, (len(lines), 1))
        row, column = tags.marks[start : start + step].nonzero()
        ends[row, 2 * column + 1] = ord("1")
        stream.write(b"".join(chain.from_iterable(zip(lines, ends, strict=True))))


def _as_cells(column: pl.Series) -> pl.Series:
    """A sheet has numbers and text; a list becomes JSON."""
    if column.dtype.is_nested():
        encoded = column.rename("v").to_frame().to_struct().struct.json_encode()
        return encoded.str.strip_prefix('{"v":').str.strip_suffix("}").alias(column.name)
    if column.dtype.is_integer() or column.dtype.is_float():
        return column
    return column.dt.to_string() if column.dtype.is_temporal() else column.cast(pl.String)
