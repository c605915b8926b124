"""The SQL condition of --where, over columns of text."""

import re
from collections.abc import Iterator
from itertools import product

import polars as pl

from cosum import ConfigError, InputError
from cosum_plugins.reading.dates import DateOrder, are_dates, to_dates
from cosum_plugins.reading.sample import SAMPLE_ROWS

_QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`)""")
# polars opens a subquery's files while it parses, so one must be refused before. Comments and
# other kinds of quoting are refused too, as they could hide one.
_BEYOND_A_CONDITION = re.compile(
    r"""\b(?:select|table|with)\b|\(\s*from\b|\bread_\w+\s*\(|--|/\*|[^\w\s.,()<>=!~*/%+|:-]""",
    re.IGNORECASE,
)


class Condition:
    def __init__(self, sql: str) -> None:
        if found := _BEYOND_A_CONDITION.search(_QUOTED.sub(" ", sql)):
            raise ConfigError(
                f"--where takes one condition on the input's own columns, and no {found[0]!r}. "
                "Put text in 'single quotes', and a column's name in \"double quotes\"."
            )
        try:
            self._expression = pl.sql_expr(sql)
        except pl.exceptions.PolarsError as error:
            raise ConfigError(f"--where is not an SQL condition: {_brief(error)}") from None
        self.columns = list(dict.fromkeys(self._expression.meta.root_names()))

    def holds(self, cells: pl.DataFrame, order: DateOrder) -> pl.Series:
        """A CSV file has no types, so 4.5 is a number or a text: whichever the condition needs."""
        faults = []
        for columns in product(*(_readings(cells[name], order) for name in self.columns)):
            try:
                typed = cells.with_columns(columns).with_columns(self._expression.alias(""))
                return typed.select(pl.when(pl.col("")).then(True).otherwise(False)).to_series()
            except pl.exceptions.PolarsError as error:
                faults.append(error)
        raise InputError(
            f"--where does not fit the columns' values: {_brief(faults[0])}. "
            "Compare numbers with numbers, and text or dates with 'quoted text'."
        )


def _readings(cells: pl.Series, order: DateOrder) -> Iterator[pl.Series]:
    """The types that most of the cells have, then their text. A blank cell is NULL."""
    text = cells.str.strip_chars().replace("", None)
    numbers = text.str.replace(r"^(-?\d+),(\d{1,2})$", "$1.$2").cast(pl.Float64, strict=False)
    truths = text.str.to_lowercase().replace_strict({"true": True, "false": False}, default=None)
    for typed in (numbers, numbers.cast(pl.Int64, strict=False), truths):
        if typed.count() * 2 >= text.count() and (typed is truths or typed.equals(numbers)):
            yield typed
    if not numbers.count() and are_dates(text.drop_nulls().head(SAMPLE_ROWS)):
        dates = to_dates(text, order).alias(text.name)
        # As text, dates compare rightly only in this one spelling.
        yield from (dates.cast(pl.String), dates)
    else:
        yield text


def _brief(error: Exception) -> str:
    return str(error).partition("\n")[0].rstrip(".")
