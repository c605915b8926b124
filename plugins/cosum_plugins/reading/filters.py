"""Keep the rows that --where, --since and --until ask for, and give each its group of --by."""

from datetime import date, datetime
from typing import NamedTuple

import polars as pl

from cosum import ConfigError, InputError, ReadOptions
from cosum_plugins.reading.condition import Condition
from cosum_plugins.reading.dates import DateOrder, to_dates
from cosum_plugins.reading.names import no_column, quoted
from cosum_plugins.shared.wording import plural

# Each period's name, which sorts in the order of time. Weeks are ISO's, from Monday.
PERIODS = {"day": "%F", "week": "%G-W%V", "month": "%Y-%m", "quarter": "%Y-Q%q", "year": "%Y"}
NO_GROUP = "(blank)"


class Wanted(NamedTuple):
    rows: pl.DataFrame
    counts: dict[str, int]
    notes: list[str]


class Filters:
    """`columns` are those that it needs of the input: the user's name for each key of the rows."""

    def __init__(self, options: ReadOptions, order: DateOrder) -> None:
        self._options, self._order = options, order
        self._since, self._until = _day(options.since, "--since"), _day(options.until, "--until")
        if self._since and self._until and self._since > self._until:
            raise ConfigError(f"--since {self._since} is after --until {self._until}.")
        self._where = None if options.where is None else Condition(options.where)
        self._asked = {f"where:{name}": name for name in self._where.columns} if self._where else {}
        self.columns = self._asked | ({} if options.by is None else {"group": options.by})
        self._has_span = bool(self._since or self._until)
        self.narrows = self._has_span or self._where is not None
        self.needs_dates = self._has_span or options.by in PERIODS or bool(options.date_column)

    def apply(self, rows: pl.DataFrame, headers: list[str]) -> Wanted:
        by, total, notes = self._options.by, rows.height, []
        # A file with no dates may have a column that is called "month".
        is_period = by in PERIODS and ("date" in rows.columns or "group" not in rows.columns)
        self._require_columns(rows, headers, is_period)
        dated = self._has_span or is_period
        if (
            dated or self._options.date_column
        ):  # before --where, which may leave too few dates to tell day from month
            rows = rows.with_columns(day=to_dates(rows["date"], self._order))
        if self._where:
            cells = rows.select("row", *self._asked).rename({"row": "", **self._asked})
            rows = rows.filter(self._where.holds(cells, self._order))
        undated = rows["day"].null_count() if dated else 0
        if undated:
            cells_given = (
                rows.filter(pl.col("day").is_null())["date"].replace("", None).drop_nulls()
            )
            example = f", such as {quoted(cells_given.head(1))}" if len(cells_given) else ""
            notes.append(f"Left out {plural(undated, 'review')} with no date{example}.")
        if dated:
            span = self._since or date.min, self._until or date.max
            rows = rows.filter(pl.col("day").is_between(*span))
        if filtered := total - undated - rows.height:
            notes.append(f"Left out {plural(filtered, 'review')} by {self._describe()}.")
        if rows.is_empty():
            raise InputError(" ".join(["No review is left.", *notes]))
        if is_period:
            group = pl.col("day").dt.to_string(PERIODS[str(by)])
            rows = rows.with_columns(group=group, latest=group == group.max())
            notes.append(f"The dates run from {rows['day'].min()!s} to {rows['day'].max()!s}.")
        elif by is not None:
            label = pl.col("group").str.strip_chars().str.normalize("NFC")
            rows = rows.with_columns(label.replace("", None).fill_null(NO_GROUP))
        counts = {"filtered": filtered, "undated": undated} if dated or self.narrows else {}
        return Wanted(rows, counts, notes)

    def _require_columns(self, rows: pl.DataFrame, headers: list[str], is_period: bool) -> None:
        options = self._options
        if "date" not in rows.columns:
            if options.date_column:
                raise no_column(options.date_column, headers, "--date-column")
            if self._has_span or is_period:
                raise InputError(
                    f"No column looks like the reviews' date. The columns are {quoted(headers)}. "
                    "Name it with --date-column NAME."
                )
        for key, name in (self._asked if is_period else self.columns).items():
            if key not in rows.columns:
                flag = (
                    f"--by, which also takes {', '.join(PERIODS)}" if key == "group" else "--where"
                )
                raise no_column(name, headers, flag)

    def _describe(self) -> str:
        given = {"--where": self._options.where, "--since": self._since, "--until": self._until}
        return " and ".join(f"{flag} {value}" for flag, value in given.items() if value)


def _day(given: str | None, flag: str) -> date | None:
    try:
        return None if given is None else datetime.fromisoformat(given).date()
    except ValueError:
        raise ConfigError(f"{flag} takes a date such as 2024-12-31, not '{given}'.") from None
