"""Decide which column is which: by name, with the content only as a check or a last resort."""

import re
from dataclasses import dataclass, field

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.names import TEXT_ROLES, is_ignored, match, quoted, roles_of
from cosum_plugins.reading.ratings import looks_like_ratings
from cosum_plugins.reading.records import as_text

SAMPLE_ROWS = 500
NO_COLUMN = ("", "none")
# A text column is chosen over another when its cells are this many times as long.
CLEARLY_LONGER = 3
PROSE_BYTES = 15
# A column whose values each come this often names products, not reviews.
REPEATS = 5
_NUMBER = re.compile(r"\s*[+-]?\d[\d.,:\s-]{0,30}|(?i:true|false)")


@dataclass
class Columns:
    """The header of each role that was found, and others that might name the product."""

    used: dict[str, str] = field(default_factory=dict)
    width: int = 1
    other_entities: list[str] = field(default_factory=list)

    @property
    def texts(self) -> dict[str, str]:
        return {role: self.used[role] for role in TEXT_ROLES if role in self.used}

    def describe(self) -> str:
        order = ("text", "title", "pros", "cons", "entity", "rating", "id")
        found = ", ".join(f"{role} '{self.used[role]}'" for role in order if role in self.used)
        if not self.other_entities:
            return f"Columns: {found}."
        hint = f"To group by {quoted(self.other_entities, 5)}, pass --entity-column."
        return f"Columns: {found}. {hint}"


class _Sample:
    """The filled cells of a table's columns at even steps, converted when first asked for."""

    def __init__(self, table: pl.DataFrame) -> None:
        self.table = table.gather_every(table.height // SAMPLE_ROWS + 1)
        self._cells: dict[str, list[str]] = {}

    def cells(self, header: str) -> list[str]:
        if header not in self._cells:
            cells = as_text(self.table[header]).to_list()
            self._cells[header] = [cell for cell in cells if cell and not cell.isspace()]
        return self._cells[header]

    def length(self, header: str) -> float:
        """The mean size of its cells; in bytes, which is fair to Chinese."""
        cells = self.cells(header)
        return sum(len(cell.encode()) for cell in cells) / max(len(cells), 1)

    def is_numeric(self, header: str) -> bool:
        cells = self.cells(header)
        return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) * 2 > len(cells)

    def has_words(self, header: str, spaces: int = 1) -> bool:
        """Unlike ids, links and labels."""
        cells = self.cells(header)
        return sum(c.count(" ") >= spaces or not c.isascii() for c in cells) * 2 > len(cells)

    def is_prose(self, header: str) -> bool:
        return self.length(header) >= PROSE_BYTES and self.has_words(header, spaces=2)

    def repeats(self, header: str) -> bool:
        cells = self.cells(header)
        return len(cells) >= 2 * REPEATS and len(set(cells)) * REPEATS <= len(cells)

    def same_groups(self, first: str, second: str) -> bool:
        pairs = set(zip(as_text(self.table[first]), as_text(self.table[second]), strict=True))
        return len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})


def recognise(table: pl.DataFrame, options: ReadOptions) -> Columns:
    given = {
        "text": options.text_column,
        "entity": options.entity_column,
        "rating": options.rating_column,
        "id": options.id_column,
    }
    columns, sample = Columns(width=table.width), _Sample(table)
    used = columns.used
    for role, wanted in given.items():
        if wanted is None:
            continue
        if (header := match(wanted, table.columns)) is not None:
            used[role] = header
        elif role == "text" or wanted.lower() not in NO_COLUMN:
            raise InputError(
                f"There is no column '{wanted}' for --{role}-column. "
                f"The columns are {quoted(table.columns)}."
            )

    def named(role: str) -> list[str]:
        """The free columns with a name of this role; filled ones and likelier names first."""
        if given.get(role) is not None:
            return []
        free = [h for h in table.columns if role in roles_of(h) and h not in used.values()]
        return sorted(free, key=lambda h: (not sample.cells(h), roles_of(h)[role], h))

    def take(role: str, headers: list[str]) -> None:
        if headers:
            used[role] = headers[0]

    take("rating", [h for h in named("rating") if looks_like_ratings(sample.cells(h))])
    take("id", named("id"))
    entities = [h for h in named("entity") if sample.cells(h)]
    take("entity", entities)
    if "text" in used:  # the user's choice is the only text, but pros are still pros
        side = next((role for role in ("pros", "cons") if role in roles_of(used["text"])), "text")
        used[side] = used.pop("text")
    else:
        wordy = {r: [h for h in named(r) if not sample.is_numeric(h)] for r in TEXT_ROLES}
        take("pros", wordy["pros"])
        take("cons", wordy["cons"])
        take("text", _longest(wordy["text"], sample))
        if not columns.texts:
            take("text", _by_content(sample, used, wordy["title"]))
        titles = [h for h in wordy["title"] if h not in used.values()]
        take("title", [h for h in titles if not _names_products(h, sample, used.get("entity"))])
    if "entity" in used:
        columns.other_entities = [h for h in entities if not sample.same_groups(h, used["entity"])]
    elif given["entity"] is None:
        columns.other_entities = _groupings(sample, used)
    return columns


def _longest(headers: list[str], sample: _Sample) -> list[str]:
    """The one text among several candidates, if the rest are copies of it or mere labels."""
    headers = [header for header in headers if sample.has_words(header)] or headers
    if len(headers) < 2:
        return headers
    best = max(headers, key=sample.length)
    rivals = [
        header
        for header in headers
        if sample.length(header) * CLEARLY_LONGER > sample.length(best)
        and sample.cells(header) != sample.cells(best)
    ]
    if rivals:
        raise InputError(
            f"Several columns could hold the reviews: {quoted([best, *rivals])}. "
            "Choose one with --text-column NAME."
        )
    return [best]


def _by_content(sample: _Sample, used: dict[str, str], titles: list[str]) -> list[str]:
    headers = sample.table.columns
    free = [h for h in headers if h not in used.values() and not is_ignored(h)]
    prose = [h for h in free if sample.is_prose(h) and not {"entity", "id"} & roles_of(h).keys()]
    if found := [h for h in prose if h not in titles] or prose:
        return _longest(found, sample)
    if only := [h for h in free if len(headers) == 1 or h == "text"]:
        return only
    raise InputError(
        f"No column looks like the reviews' text. The columns are {quoted(headers)}. "
        "Name it with --text-column NAME."
    )


def _names_products(title: str, sample: _Sample, entity: str | None) -> bool:
    """Whether a "title" is the product's. As part of every review, it would gain false support."""
    if not sample.repeats(title) or roles_of(title)["title"] < 0:
        return False
    return entity is None or sample.same_groups(title, entity)


def _groupings(sample: _Sample, used: dict[str, str]) -> list[str]:
    """Columns to offer, never to take, when no name says which is the product."""
    return [
        header
        for header in sample.table.columns
        if header not in used.values()
        and (header.lower() == "name" or not is_ignored(header))
        and len(set(sample.cells(header))) > 1
        and sample.repeats(header)
        and not sample.is_numeric(header)
    ]
