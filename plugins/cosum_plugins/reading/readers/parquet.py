"""Parquet."""

from collections.abc import Iterator
from typing import IO

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.limits import CELL_BYTES, check_unpacked
from cosum_plugins.reading.records import flatten

_ADVICE = "save it as CSV"


class Parquet:
    """Parquet files."""

    binary = True

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        data = _without_arrow_types(stream.read())
        try:
            scan = pl.scan_parquet(data)
            # A repeated value takes no room in the file, so a tiny one may have billions of rows.
            rows = scan.select(pl.len()).collect().item()
            size = rows * CELL_BYTES
            check_unpacked(size + rows * len(scan.collect_schema()) * 8, len(data), _ADVICE)
            table = flatten(scan.drop(_too_precise(scan.collect_schema())).collect())
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise InputError("The Parquet file is cut off or damaged. Export it again.") from None
        check_unpacked(size + int(table.estimated_size()), len(data), _ADVICE)
        yield table


def _too_precise(schema: pl.Schema) -> list[str]:
    """Decimals of 256 bits, as data warehouses export them. polars decodes only 128."""
    decimals = {name: dtype for name, dtype in schema.items() if isinstance(dtype, pl.Decimal)}
    return [name for name, dtype in decimals.items() if (dtype.precision or 0) > 38]


def _without_arrow_types(data: bytes) -> bytes:
    """Rename the footer's optional Arrow schema, so that polars goes by Parquet's own types.

    It panics on some of Arrow's, such as the time zone +05:30, even in a column that is not read.
    """
    before, key, after = data.rpartition(b"ARROW:schema")
    return b"".join([before, key and b"ARROW:unused", after])
