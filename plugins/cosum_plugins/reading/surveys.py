"""The header rows that survey tools add below the first: each column's question, and its id."""

import polars as pl

from cosum_plugins.reading.names import is_question, listed, normalize
from cosum_plugins.reading.records import as_text
from cosum_plugins.reading.sample import NUMBER_OR_DATE, Sample

MOST_EXTRA_ROWS = 2


def extra_header_rows(table: pl.DataFrame) -> list[dict[str, str]]:
    """The table's first rows, by column, as long as they are labels rather than answers."""
    if table.width < 2 or table.height < 2:
        return []
    head = pl.DataFrame([as_text(column) for column in table.head(MOST_EXTRA_ROWS)])
    found = []
    for number, cells in enumerate(head.iter_rows(named=True), 1):
        row = {header: cell for header, cell in cells.items() if cell and not cell.isspace()}
        if not _is_labels(row, Sample(table.slice(number))):
            break
        found.append(row)
    return found


def _is_labels(row: dict[str, str], below: Sample) -> bool:
    if any(map(NUMBER_OR_DATE.fullmatch, row.values())):
        return False
    over_numbers = [(header, cell) for header, cell in row.items() if below.is_numeric(header)]
    return any(
        cell.startswith('{"ImportId"') or normalize(cell) in listed("subheaders")
        for cell in row.values()
    ) or any(is_question(cell) or normalize(cell) == normalize(h) for h, cell in over_numbers)
