"""How a delimited file is laid out: its separator, its header and where its rows begin."""

import csv
from collections import Counter
from itertools import islice
from typing import NamedTuple

from cosum import ReadOptions
from cosum_plugins.reading.header import ROWS_TO_SEARCH, are_numbers, find_header, is_identifier

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"
# Without a known header, a separator must give this share of the rows the same width.
REGULAR = 0.8


class Layout(NamedTuple):
    score: int
    regularity: float
    width: int
    separator: str
    header: list[str] | None
    lines_above_data: int
    padded: bool
    has_numbers: bool
    above: list[list[str]]


def find_layout(head: bytes, options: ReadOptions) -> Layout:
    lines = [line.decode(errors="replace") for line in head.splitlines(keepends=True)]
    layouts = [_try(lines, sep, options) for sep in SEPARATORS if sep.encode() in head]
    tables = [
        layout
        for layout in layouts
        if layout.width > 1 and (layout.score > 1 or _is_regular(layout))
    ]
    if tables:
        return max(tables, key=lambda layout: layout[:3])
    return _try(lines, NO_SEPARATOR, options)


def is_table(head: bytes, options: ReadOptions) -> bool:
    """Whether text that has no telling extension is a table, rather than a review a line."""
    layout = find_layout(head, options)
    if layout.width == 1:
        return layout.score > 1 and layout.lines_above_data == 1
    # Short lines may each have one comma by chance, so two unknown columns need plain names.
    is_named = layout.header is not None and all(map(is_identifier, layout.header))
    is_likely = layout.score > 1 or layout.width > 2 or layout.separator == "\t" or is_named
    return layout.score > 2 or (is_likely and _is_regular(layout))


def _is_regular(layout: Layout) -> bool:
    # Sentences have commas too, but with a space after them, and no column of numbers.
    is_prose = layout.padded and layout.score < 2 and not layout.has_numbers
    return layout.regularity >= REGULAR and not is_prose


def _try(lines: list[str], separator: str, options: ReadOptions) -> Layout:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, ends = [], [0]
    for row in islice(reader, ROWS_TO_SEARCH):
        rows.append(row)
        ends.append(reader.line_num)
    header = find_header(rows, options)
    widths = Counter(len(row) for row in rows[header.row + 1 :] if "".join(row).strip())
    names = rows[header.row] if header.row >= 0 else None
    width = len(names) if names else max(widths, key=widths.__getitem__, default=1)
    regularity = widths[width] / widths.total() if widths else float(header.score > (width < 3))
    first = lines[ends[max(header.row, 0)]] if lines else ""
    padded = first.count(f"{separator} ") >= width - 1 > 0
    if names is None and widths.total() < 3:
        regularity = 0
    columns = zip(*(row for row in rows[header.row + 1 :] if len(row) == width), strict=True)
    has_numbers = names is not None and any(map(are_numbers, columns))
    start, above = ends[header.row + 1], rows[: max(header.row, 0)]
    return Layout(
        header.score, regularity, width, separator, names, start, padded, has_numbers, above
    )
