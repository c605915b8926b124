"""What the cells of a table's columns look like."""

import re
from collections.abc import Callable

import polars as pl

from cosum_plugins.reading.names import mentions
from cosum_plugins.reading.records import as_text

SAMPLE_ROWS = 500
# Whether values repeat shows only in whole products, which rows at even steps would miss.
HEAD_ROWS = 20_000
PROSE_BYTES = 15
# Values that each come this often do not do so by chance.
REPEATS = 5
NEARLY_ALL = 0.9
NUMBER_OR_DATE = re.compile(r"\s*[+-]?\d[\d.,:/\sTZ+-]{0,35}(?: ?[AP]M| UTC)?|(?i:true|false)")


class Sample:
    """Columns are converted when first asked for."""

    def __init__(self, table: pl.DataFrame) -> None:
        self.headers = table.columns
        self._spread = table.gather_every(table.height // SAMPLE_ROWS + 1)
        self._head = table.head(HEAD_ROWS)
        self._cells: dict[str, list[str]] = {}

    def cells(self, header: str) -> list[str]:
        """The filled cells at even steps."""
        if header not in self._cells:
            cells = as_text(self._spread[header]).to_list()
            self._cells[header] = [cell for cell in cells if cell and not cell.isspace()]
        return self._cells[header]

    def head(self, header: str) -> pl.Series:
        """The first cells, null where they are blank."""
        return as_text(self._head[header]).str.strip_chars().replace("", None)

    def mostly(self, header: str, test: Callable[[str], object]) -> bool:
        cells = self.cells(header)
        return sum(bool(test(cell)) for cell in cells) * 2 > len(cells)

    def length(self, header: str) -> float:
        """The mean size of its cells; in bytes, which is fair to Chinese."""
        cells = self.cells(header)
        return sum(len(cell.encode()) for cell in cells) / max(len(cells), 1)

    def is_numeric(self, header: str) -> bool:
        return self.mostly(header, NUMBER_OR_DATE.fullmatch)

    def has_words(self, header: str, spaces: int = 1) -> bool:
        """Unlike ids, links and labels."""
        return self.mostly(header, lambda cell: cell.count(" ") >= spaces or not cell.isascii())

    def is_prose(self, header: str) -> bool:
        is_long = self.length(header) >= PROSE_BYTES
        return is_long and self.has_words(header, spaces=2) and not self.is_numeric(header)

    def is_reply(self, header: str) -> bool:
        return self.mostly(header, lambda cell: mentions(cell, "reply_phrases"))

    def distinct(self, header: str) -> int:
        return self.head(header).drop_nulls().n_unique()

    def repeats(self, header: str, times: int = REPEATS) -> bool:
        return 0 < max(self.distinct(header), 2) * times <= self.head(header).count()

    def agreement(self, header: str, group: str | None) -> tuple[int, int]:
        """Of the rows that follow another of their group: how many have its usual value, of all."""
        groups = self.head(group) if group else ""
        pairs = pl.DataFrame({"value": self.head(header), "group": groups}).drop_nulls()
        further = pl.col("len").max() - 1, (pl.col("len").sum() - 1).alias("all")
        tally = pairs.group_by("group", "value").len().group_by("group").agg(further)
        return int(tally["len"].sum()), int(tally["all"].sum())

    def follows(self, header: str, group: str | None) -> bool:
        """Whether each group has just one value in it, give or take a change of name."""
        agreeing, rows = self.agreement(header, group)
        return agreeing >= NEARLY_ALL * rows

    def is_one_each(self, header: str) -> bool:
        """Whether rows that differ at all differ in it."""
        cells = self.head(header)
        rows = self._head.filter(cells.is_not_null())
        return self.distinct(header) >= NEARLY_ALL * fingerprints(rows, self.headers).n_unique()


def fingerprints(table: pl.DataFrame, headers: list[str]) -> pl.Series:
    """Equal for rows that are the same in all these columns. Nothing but equality rests on it."""
    present = sorted(set(headers).intersection(table.columns))
    return pl.DataFrame([as_text(table[h]).str.strip_chars() for h in present]).hash_rows()
