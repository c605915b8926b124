"""Write the table of `cosum tag`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import polars as pl
import polars.selectors as cs
from numpy.typing import NDArray

from cosum import ConfigError, Sparse
from cosum_plugins.shared.meter import advance, tracked
from cosum_plugins.writing.csv import ROWS_PER_WRITE, Csv, as_lines
from cosum_plugins.writing.json import as_objects, write_array
from cosum_plugins.writing.xlsx import write_workbook

FORMATS = ("csv", "xlsx", "parquet", "json")
MARKS_PER_WRITE = 4_000_000  # in bytes


class Tags(NamedTuple):
    """`marks` is rows by `names`: 1 where the review makes the point.

    `ranked` are columns of text, for points that are too many to have a column each.
    """

    names: list[str]
    marks: Sparse
    ranked: Sequence[pl.Series] = ()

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
        table = table.hstack(tags.columns())
        advance(0.3)
        table.write_parquet(stream)
        return
    table = table.with_columns(cs.binary().bin.encode("hex"))
    if name == "json":
        write_array(_json_objects(table, tags), stream)
        stream.write(b"\n")
        return
    table = table.with_columns(map(_as_cells, table))
    if name == "csv":
        stream.write(csv.header([*table.columns, *tags.names]))
        stream.writelines(_csv_lines(table, tags))
    else:
        write_workbook({"Tagged": table.hstack(tags.columns())}, stream)


def _csv_lines(table: pl.DataFrame, tags: Tags) -> Iterator[bytes]:
    for part, ends in _with_marks(table, tags, [b",0"] * len(tags.names), b"\n"):
        lines = as_lines(part, "\r").split(b"\r")[:-1]
        yield b"".join(chain.from_iterable(zip(lines, ends, strict=True)))


def _json_objects(table: pl.DataFrame, tags: Tags) -> Iterator[bytes]:
    keys = as_objects(pl.DataFrame({"": tags.names}), "\n").splitlines()
    cells = [b"," + key.removeprefix(b'{"":').removesuffix(b"}") + b":0" for key in keys]
    for part, ends in _with_marks(table, tags, cells, b"}"):
        for row, end in zip(as_objects(part, "\n").splitlines(), ends, strict=True):
            yield b"".join((row.removesuffix(b"}"), end))


def _with_marks(
    table: pl.DataFrame, tags: Tags, cells: list[bytes], ending: bytes
) -> Iterator[tuple[pl.DataFrame, NDArray[np.uint8]]]:
    """Parts of the table, each with the bytes that end its rows. `cells` has each tag at 0.

    Nearly all marks are 0, so a row ends in a copy of the zeros, with its few ones put in.
    """
    zeros = np.frombuffer(b"".join(cells) + ending, dtype=np.uint8)
    digits = np.cumsum(list(map(len, cells)), dtype=int) - 1
    step = min(max(MARKS_PER_WRITE // len(zeros), 1), ROWS_PER_WRITE)
    starts = range(0, table.height, step)
    for start in tracked(starts, len(starts)):
        marks = tags.marks[start : start + step]
        ends = np.tile(zeros, (marks.shape[0], 1))
        row, column = marks.nonzero()
        ends[row, digits[column]] = ord("1")
        yield table.slice(start, step), ends


def _as_cells(column: pl.Series) -> pl.Series:
    """A sheet has numbers and text; a list becomes JSON."""
    if column.dtype.is_nested():
        encoded = column.rename("v").to_frame().to_struct().struct.json_encode()
        return encoded.str.strip_prefix('{"v":').str.strip_suffix("}").alias(column.name)
    if column.dtype.is_integer() or column.dtype.is_float():
        return column
    return column.dt.to_string() if column.dtype.is_temporal() else column.cast(pl.String)
