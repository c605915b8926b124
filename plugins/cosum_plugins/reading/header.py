"""Find the header among the first rows of a grid, below any titles."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.names import (
    holds_text,
    is_question,
    listed,
    match,
    named_texts,
    normalize,
    quoted,
    roles_of,
)
from cosum_plugins.reading.sample import NUMBER_OR_DATE
from cosum_plugins.shared.wording import plural

ROWS_TO_SEARCH = 50
_LONGEST_LABEL = 40
Row = Sequence[str]


class Header(NamedTuple):
    """`row` is -1 if there is none. `score` says how surely its names are those of reviews."""

    row: int
    score: int


def find_header(rows: Sequence[Row], options: ReadOptions) -> Header:
    rows = [[cell.strip() for cell in row] for row in rows[:ROWS_TO_SEARCH]]
    filled = [[cell for cell in row if cell] for row in rows]
    if not any(filled):
        return Header(-1, 0)
    scores = [_score(cells, options) for cells in filled]
    widest = max(map(len, filled))
    first_wide = next(number for number, cells in enumerate(filled) if len(cells) * 2 > widest)

    def is_named(row: int) -> bool:
        if scores[row] < 2 or row <= first_wide:
            return scores[row] >= 2
        if widest == 1:
            return not filled[row - 1] and not any(map(_is_data, filled[:row]))
        # Below a full row, familiar words may be chance: answers such as "Feedback" and "Product".
        return scores[row] > 2 and not _is_data(filled[row]) and not _recurs(rows[row], rows)

    if named := list(filter(is_named, range(len(rows)))):
        best = max(named, key=scores.__getitem__)
        return Header(best, scores[best])
    cells = filled[first_wide]
    is_lone_review = widest == 1 and not (is_identifier(cells[0]) or _asks_the_reader(cells[0]))
    if is_lone_review or (_is_data(cells) and not _is_labelled(rows[first_wide:])):
        return Header(-1, 0)
    return Header(first_wide, scores[first_wide])


def _asks_the_reader(cell: str) -> bool:
    """Unlike a review that has a question in it, or that only says "Why so loud?"."""
    return normalize(cell).startswith((*listed("prompts"),)) or (
        cell.endswith(("?", "？")) and not re.search(r"[.!。！]\s|[!?？]{2}", cell)
    )


def _recurs(row: Row, rows: Sequence[Row]) -> bool:
    """Whether other rows have its familiar words in the same columns, as answers do."""
    others = [other for other in rows if other != row and len(other) == len(row)]
    return any(
        roles_of(cell) and any(other[column] == cell for other in others)
        for column, cell in enumerate(row)
    )


def _is_labelled(rows: Sequence[Row]) -> bool:
    """Whether the first row has no number, but a word such as Name, or words over numbers."""
    first, below = rows[0], [row for row in rows[1:] if len(row) == len(rows[0])]
    return not any(map(NUMBER_OR_DATE.fullmatch, first)) and any(
        normalize(name) in listed("ignore") or (name and are_numbers(cells))
        for name, *cells in zip(first, *below, strict=True)
        if normalize(name) not in listed("placeholders")
    )


def is_identifier(cell: str) -> bool:
    """A name as programs write them, such as q7 or Free_text, which no review looks like."""
    return bool(re.fullmatch(r"[a-z]\w*|[A-Z]\w*[\d_]\w*", cell[:_LONGEST_LABEL], re.ASCII))


def are_numbers(cells: Row) -> bool:
    filled = [cell for cell in cells if cell.strip()]
    return sum(map(bool, map(NUMBER_OR_DATE.fullmatch, filled))) * 2 > len(filled)


def _score(cells: Row, options: ReadOptions) -> int:
    """Two for a text column's name, and one for each other known name."""
    given = [name for name in (options.entity_column, options.rating_column) if name]
    has_text = any(holds_text(cell, options) for cell in cells if not cell.isdigit())
    known = sum(bool(roles_of(cell)) for cell in set(cells))
    known += sum(bool(match(name, cells)) for name in given)
    return max(known, 1) + 1 if has_text else known


def _is_data(cells: Row) -> bool:
    """A number or a sentence. A survey's question is a header, though."""
    return any(
        NUMBER_OR_DATE.fullmatch(cell)
        or (cell.endswith((".", "!", "。", "！")) and len(cell.encode()) > 10)
        or (len(cell) > _LONGEST_LABEL and not cell.endswith(":"))
        for cell in cells
        if not is_question(cell) and not roles_of(cell).keys() - {"text"}
    )


def skipped_above(rows: Sequence[Row]) -> list[str]:
    """A note on the rows above the header, if any has text."""
    filled = [text for row in rows if (text := " ".join(row).strip())]
    if not filled:
        return []
    return [f"Skipped {plural(len(filled), 'row')} above the header, from {quoted(filled[:1])} on."]


def column_names(header: Row | None, width: int, options: ReadOptions) -> list[str]:
    """Distinct names. Columns that have none are known by their number, from 1."""
    if header is None and width == 1:
        return [options.text_column or "text"]
    if header is None and not named_texts(options):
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
    keep = pl.any_horizontal(cell.str.contains(r"\S") for cell in cells[1:] or cells)
    keep |= cells[0].str.contains(r"^\s*[^`\s]|^\s*`+[^`]")  # not the fence of a pasted block
    if table.width > 1:
        pairs = zip(cells[-2:], table.columns[-2:], strict=True)
        keep &= pl.any_horizontal(cell.ne_missing(name) for cell, name in pairs)
    return table.filter(keep)
