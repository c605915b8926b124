"""Find the column of the reviews' dates, and read them as exports spell them."""

from typing import Literal

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.names import listed, match, normalize, quoted, words_of
from cosum_plugins.reading.sample import Sample

DateOrder = Literal["auto", "dmy", "mdy"]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = rf"(?<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?<year>[0-9]{4}|[0-9]{2})(?:$|[^0-9:])"
_SPELLINGS = (
    r"^(?<year>[0-9]{4})[-/.年](?<month>[0-9]{1,2})[-/.月](?<day>[0-9]{1,2})(?:$|\D)",
    r"^(?<year>(?:19|20)[0-9]{2})(?<month>[0-9]{2})(?<day>[0-9]{2})$",
    rf"^{_DAY}\. ?(?<month>[0-9]{{1,2}})\. ?{_YEAR}",
    rf"\b{_DAY}[ .-]+{_NAMED_MONTH}[ ,-]+{_YEAR}",
    rf"\b{_NAMED_MONTH} {_DAY},? {_YEAR}",
)
_EITHER_ORDER = rf"^(?<first>[0-9]{{1,2}})[/-](?<second>[0-9]{{1,2}})[/-]{_YEAR}"
_UNIX_TIME = r"^([0-9]{9,10})(?:[0-9]{3})?(?:\.[0-9]+)?$"


def date_column(table: pl.DataFrame, options: ReadOptions) -> str | None:
    """The one that the user named; else the likeliest name; else the only column of dates."""
    if options.date_column is not None:
        return match(options.date_column, table.columns)
    sample = Sample(table)
    dated = [header for header in table.columns if _holds_dates(header, sample)]
    if named := [header for header in dated if _rank(header) is not None]:
        return min(named, key=lambda header: _rank(header) or 0)
    own = [header for header in dated if listed("other_dates").keys().isdisjoint(words_of(header))]
    if len(own) > 1:
        raise InputError(
            f"Several columns could be the reviews' date: {quoted(own)}. "
            "Choose one with --date-column NAME."
        )
    return own[0] if own else None


def _rank(header: str) -> int | None:
    name, names = normalize(header), listed("date")
    return names.get(name, names.get(name.removeprefix("review")))


def _holds_dates(header: str, sample: Sample) -> bool:
    # Ids look like Unix times, and reviews mention days, so a name or the shape has to vouch.
    words = [normalize(header), *words_of(header)]
    is_named = _rank(header) is not None or not listed("date").keys().isdisjoint(words)
    if not is_named and (sample.mostly(header, str.isdigit) or sample.is_prose(header)):
        return False
    return are_dates(pl.Series(sample.cells(header), dtype=pl.String))


def are_dates(cells: pl.Series) -> bool:
    """Whether most of the filled cells are dates, with day and month in either order."""
    return to_dates(cells, "dmy").fill_null(to_dates(cells, "mdy")).count() * 2 > cells.count()


def to_dates(cells: pl.Series, order: DateOrder) -> pl.Series:
    """Each cell's day as it is written, whatever its time zone; null where it has none."""
    text = cells.str.strip_chars().str.to_lowercase()
    unix = text.str.extract(_UNIX_TIME).cast(pl.Int64)
    dates = (unix * 1000).cast(pl.Datetime("ms")).dt.date()
    for spelling in (*_SPELLINGS, _EITHER_ORDER):
        if dates.count() == text.count():
            break
        parts = text.set(dates.is_not_null(), None).str.extract_groups(spelling).struct.unnest()
        if spelling == _EITHER_ORDER:
            day, month = ("first", "second") if _day_first(parts, order) else ("second", "first")
            parts = parts.rename({day: "day", month: "month"})
        dates = dates.fill_null(_joined(parts))
    return dates


def _joined(parts: pl.DataFrame) -> pl.Series:
    month = pl.col("month").replace({name: str(n) for n, name in enumerate(_MONTHS, 1)})
    year = pl.col("year").str.replace(r"^..$", "20$0")
    date = pl.format("{}-{}-{}", year, month, "day").str.to_date("%Y-%m-%d", strict=False)
    return parts.select(date).to_series()


def _day_first(parts: pl.DataFrame, order: DateOrder) -> bool:
    if order != "auto":
        return order == "dmy"
    first, second = (parts[name].cast(pl.Int8) for name in ("first", "second"))
    day_first, month_first = (first > len(_MONTHS)).any(), (second > len(_MONTHS)).any()
    if day_first == month_first and (unclear := parts.filter(first != second)).height:
        raise InputError(
            f"Day and month cannot be told apart in dates such as {'/'.join(unclear.row(0))}. "
            "Pass --set tables.date_order=dmy if the day is first, or =mdy if the month is."
        )
    return day_first
