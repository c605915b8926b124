"""One table, safe to open in a spreadsheet."""

from dataclasses import dataclass
from io import BytesIO
from typing import BinaryIO, ClassVar

import polars as pl

from cosum import Result, hookimpl, option
from cosum.cli import printable
from cosum_plugins.shared.comparison import Comparison
from cosum_plugins.shared.frames import tracked_slices
from cosum_plugins.shared.meter import advance
from cosum_plugins.writing.tables import compared_evidence, with_every_entity

ROWS_PER_WRITE = 20_000
# Spreadsheets skip leading space, and East Asian ones also run the full-width signs.
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])"
_CONTROL = r"[\p{Cc}\p{Cf}--\t\n]"


@dataclass
class Csv:
    """A row for each point, or for each passage of evidence."""

    extensions: ClassVar = (".csv",)

    evidence: bool = option(False, "Write a row for each passage that backs a point.")
    uncovered: bool = option(False, "Write a row for each passage that no point covers.")
    bom: bool = option(False, "Start with a byte order mark, by which Excel knows UTF-8.")

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        frame = result.to_frame(self.evidence, self.uncovered)
        advance(0.3)
        of_passages = self.evidence or self.uncovered
        self.write_table(frame if of_passages else with_every_entity(frame, result), stream)

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        frame = compared_evidence(comparison) if self.evidence else comparison.to_frame()
        self.write_table(frame, stream)

    def write_table(self, frame: pl.DataFrame, stream: BinaryIO) -> None:
        stream.write(self.header(frame.columns))
        stream.writelines(map(as_lines, tracked_slices(frame, ROWS_PER_WRITE)))

    def header(self, names: list[str]) -> bytes:
        """Names, too, may be the users' text."""
        row = _inert(pl.Series(names)).to_frame().transpose()
        return row.write_csv(include_header=False).encode("utf-8-sig" if self.bom else "utf-8")


def as_lines(frame: pl.DataFrame, ending: str = "\n") -> bytes:
    """No cell keeps a carriage return, so as an `ending` it tells the rows apart."""
    lines = BytesIO()
    frame.with_columns(map(_inert, frame.select(pl.col(pl.String)))).write_csv(
        lines, include_header=False, quote_style="non_numeric", line_terminator=ending
    )
    return lines.getvalue()


def _inert(cells: pl.Series) -> pl.Series:
    cells = cells.str.replace(_FORMULA, "'$1").str.replace_all(r"\r\n?", "\n")
    if len(odd := cells.str.contains(_CONTROL).arg_true()):
        cells.scatter(odd, [printable(cell) for cell in cells.gather(odd)])
    return cells
