"""Find the header among the first rows of a grid, below any titles."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.names import holds_text, match, roles_of

ROWS_TO_SEARCH = 50
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_LONGEST_LABEL = 40
Row = Sequence[str]


class Header(NamedTuple):
    """`row` is -1 if there is none. `score` says how surely its names are those of reviews."""

    row: int
    score: int


def find_header(rows: Sequence[Row], options: ReadOptions) -> Header:
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows[:ROWS_TO_SEARCH]]
    if not any(filled):
        return Header(-1, 0)
    scores = [_score(cells, options) for cells in filled]
    best = scores.index(max(scores))
    widest = max(map(len, filled))
    first_wide = next(number for number, cells in enumerate(filled) if len(cells) * 2 > widest)
    # Below a full row, one familiar word may be chance: a review that just says "Comment".
    below_title = widest == 1 and not filled[best - 1] and not any(map(_is_data, filled[:best]))
    if scores[best] > (1 if best <= first_wide or below_title else 2):
        return Header(best, scores[best])
    cells = filled[first_wide]
    is_lone_review = widest == 1 and not (is_identifier(cells[0]) or cells[0].endswith("?"))
    if _is_data(cells) or is_lone_review:
        return Header(-1, 0)
    return Header(first_wide, scores[first_wide])


def is_identifier(cell: str) -> bool:
    """A name as programs write them, such as q7 or Free_text, which no review looks like."""
    return bool(re.fullmatch(r"[a-z]\w*|[A-Z]\w*[\d_]\w*", cell[:_LONGEST_LABEL], re.ASCII))


def _score(cells: Row, options: ReadOptions) -> int:
    """Two for a text column's name, and one for each other known name."""
    given = [name for name in (options.entity_column, options.rating_column) if name]
    has_text = any(holds_text(cell, options) for cell in cells if not cell.isdigit())
    known = sum(bool(roles_of(cell)) for cell in cells) + sum(bool(match(g, cells)) for g in given)
    return max(known, 1) + 1 if has_text else known


def _is_data(cells: Row) -> bool:
    """A number or a sentence. A survey's question is a header, though."""
    return any(
        _NUMBER.fullmatch(cell)
        or (cell.endswith((".", "!", "。", "！")) and len(cell.encode()) > 10)
        or (len(cell) > _LONGEST_LABEL and "?" not in cell and not cell.endswith(":"))
        for cell in cells
    )


def column_names(header: Row | None, width: int, options: ReadOptions) -> list[str]:
    """Distinct names. Columns that have none are known by their number, from 1."""
    if header is None and width == 1:
        return [options.text_column or "text"]
    if header is None and options.text_column is None:
        raise InputError(
            f"It has {width} columns but no header row. Add one, or name the columns by number, "
            f"as in --text-column {width} --entity-column 1."
        )
    names: dict[str, None] = {}
    for number in range(1, width + 1):
        name = "".join((header or ())[number - 1 : number]).strip() or str(number)
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def data_rows(table: pl.DataFrame) -> pl.DataFrame:
    """Without blank rows, nor the header again where exports were joined."""
    cells = [pl.nth(number) for number in range(table.width)]
    keep = pl.any_horizontal(cell.str.contains(r"\S") for cell in cells)
    if table.width > 1:
        pairs = zip(cells[-2:], table.columns[-2:], strict=True)
        keep &= pl.any_horizontal(cell.ne_missing(name) for cell, name in pairs)
    return table.filter(keep)
