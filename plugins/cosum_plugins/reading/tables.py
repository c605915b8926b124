"""The default input stage."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

import polars as pl

from cosum import InputError, ReadOptions, Reviews, hookimpl, option
from cosum_plugins.reading.dates import DateOrder
from cosum_plugins.reading.fields import lay_out, without_placeholders
from cosum_plugins.reading.filters import Filters
from cosum_plugins.reading.identity import copies_note, identify
from cosum_plugins.reading.names import decoded, quoted
from cosum_plugins.reading.rows import NO_ENTITY, Rows, read_rows
from cosum_plugins.reading.sources import Finder, Source, TextUnit
from cosum_plugins.shared.meter import part, tracked
from cosum_plugins.shared.wording import plural


@dataclass
class Tables:
    """Read files, folders, frames, records or strings, and recognise their columns."""

    reader: str | None = option(None, "Read every file with this reader, whatever it looks like.")
    text_unit: TextUnit = option(
        "auto", "What one review is in a text file. auto: a line, but a short file in a subfolder."
    )
    date_order: DateOrder = option(
        "auto", "How to read 8/3/2024: dmy has the day first, mdy the month. auto: as others show."
    )

    @hookimpl
    def cosum_load(self, source: object, options: ReadOptions) -> Reviews:
        options = ReadOptions(*map(_as_text, astuple(options)))
        filters = Filters(options, self.date_order)
        finder = Finder(options, self.reader, self.text_unit)
        sources = finder.sources(source)
        sizes = [source.size for source in sources]
        with part(0.9):
            tables = [_read(source, options, filters) for source in tracked(sources, sizes)]
        frames = [
            table.frame.with_columns(source=pl.lit(number, pl.UInt32))
            for number, table in enumerate(tables)
            if table
        ]
        if not frames:
            raise _fault(sources, "There are no reviews: it is empty, or has only a header.")
        rows = without_placeholders(pl.concat(frames, how="diagonal", rechunk=False))
        headers = [table.columns.texts if table else {} for table in tables]
        filled = rows.with_row_index("review").filter("filled")
        if filled.is_empty():
            names = quoted(dict.fromkeys(name for own in headers for name in own.values()))
            raise _fault(sources, f"There are no reviews: no row has any text in {names}.")
        labels = [source.label or f"input {number}" for number, source in enumerate(sources, 1)]
        kept, id_notes = identify(filled, labels, trust_ids=options.id_column is not None)
        empty, duplicates = rows.height - filled.height, filled.height - kept.height
        notes = [*_source_notes(sources, tables), *finder.notes, *id_notes]
        if empty:
            notes.append(f"Skipped {plural(empty, 'row')} with no text.")
        if duplicates:
            same = "the same id and text, or the same in every cell"
            notes.append(f"Skipped {plural(duplicates, 'duplicate')} ({same}).")
        read = [table for table in tables if table]
        wanted = filters.apply(kept, list(dict.fromkeys(h for own in read for h in own.headers)))
        texts = lay_out(wanted.rows, headers)
        notes += [*wanted.notes, *copies_note(texts)]
        counts = {"rows": rows.height, "empty": empty, "duplicates": duplicates, **wanted.counts}
        entities = _entities(sources, tables)
        if filters.narrows:
            left = set(texts["entity"].unique())
            entities = [entity for entity in entities if entity in left]
        whole = [own.table for own in read if own.table is not None]
        table = pl.concat(whole, how="diagonal_relaxed") if whole else None
        return Reviews(texts, entities, counts, notes, _names(rows), table)


def _as_text(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(decoded, value))
    return value if value is None or isinstance(value, bool) else decoded(value)


def _read(source: Source, options: ReadOptions, filters: Filters) -> Rows | None:
    try:
        return read_rows(source, options, filters)
    except InputError as error:
        raise _fault([source], str(error)) from error.__cause__


def _fault(sources: Sequence[Source], message: str) -> InputError:
    label = sources[0].label if len(sources) == 1 else ""
    return InputError(f"{label}: {message}" if label else message)


def _entities(sources: Sequence[Source], tables: Sequence[Rows | None]) -> list[str]:
    """An empty file is an entity with no reviews, unless the others name theirs in a column."""
    by_column = any(table and "entity" in table.columns.used for table in tables)
    names: list[str] = []
    for source, table in zip(sources, tables, strict=True):
        if table:
            names += table.frame["entity"].drop_nulls().unique(maintain_order=True).to_list()
        elif not by_column:
            names.append(source.entity)
    return list(dict.fromkeys(names))


def _names(rows: pl.DataFrame) -> dict[str, str]:
    """Each entity's first name; with its id where two have the same."""
    named = rows.select("entity", "name").drop_nulls().filter(pl.col("entity") != NO_ENTITY)
    name = pl.when(pl.col("name").is_duplicated()).then(pl.format("{} ({})", "name", "entity"))
    firsts = named.unique("entity", keep="first", maintain_order=True)
    return dict(firsts.with_columns(name=name.otherwise("name")).iter_rows())


def _source_notes(sources: Sequence[Source], tables: Sequence[Rows | None]) -> list[str]:
    """Each note once, with the files that it is about unless that is all of them."""
    about: dict[str, list[str]] = defaultdict(list)
    for source, table in zip(sources, tables, strict=True):
        lines = [*source.notes, *(table.notes if table else ["There are no reviews in it."])]
        if table and (table.columns.width > 1 or table.columns.used != {"text": "text"}):
            lines.insert(0, table.columns.describe())
        for line in dict.fromkeys(lines):
            about[line].append(source.label)
    return [
        line if len(labels) == len(sources) else f"{quoted(labels, 3)}: {line}"
        for line, labels in about.items()
    ]
