"""Parquet."""

from typing import IO

import polars as pl

from cosum import InputError, ReadOptions


class Parquet:
    """Parquet files."""

    binary = True

    def read(self, stream: IO[bytes], options: ReadOptions) -> pl.DataFrame:
        try:
            return pl.read_parquet(stream.read())
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            raise InputError("The Parquet file is cut off or damaged. Export it again.") from None
