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
            size = scan.select(pl.len()).collect().item() * CELL_BYTES
            check_unpacked(size, len(data), _ADVICE)
            table = flatten(scan.collect())
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise InputError("The Parquet file is cut off or damaged. Export it again.") from None
        check_unpacked(size + int(table.estimated_size()), len(data), _ADVICE)
        yield table


def _without_arrow_types(data: bytes) -> bytes:
    """Rename the footer's optional Arrow schema, so that polars goes by Parquet's own types.

    It panics on some of Arrow's, such as the time zone +05:30, even in a column that is not read.
    """
    before, key, after = data.rpartition(b"ARROW:schema")
    return b"".join([before, key and b"ARROW:unused", after])
