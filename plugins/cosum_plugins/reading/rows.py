"""One source's table, with the columns that all sources share."""

from dataclasses import dataclass
from itertools import chain

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.columns import Columns, recognise
from cosum_plugins.reading.dates import date_column
from cosum_plugins.reading.filters import Filters
from cosum_plugins.reading.limits import MB, REVIEW_BYTES
from cosum_plugins.reading.names import is_question, listed, match, text_roles
from cosum_plugins.reading.ratings import read_ratings
from cosum_plugins.reading.records import as_text
from cosum_plugins.reading.sample import fingerprints
from cosum_plugins.reading.sources import Source
from cosum_plugins.reading.surveys import extra_header_rows
from cosum_plugins.shared.wording import plural

NO_ENTITY = "(unnamed)"
_VISIBLE = r"[^\s\x00\u200b\ufeff]"


@dataclass
class Rows:
    """`frame` has entity, name, id (null if not given), row, rating, and each text role's text.

    It has every row of the source, in order. A blank text is null, and `filled` says whether the
    row has any. `fingerprint` is the same for rows that can only be one review exported twice.
    It also has the cells that the filters ask for. `table` is the source as it is, if that is kept.
    """

    frame: pl.DataFrame
    columns: Columns
    notes: list[str]
    headers: list[str]
    table: pl.DataFrame | None


def read_rows(source: Source, options: ReadOptions, filters: Filters) -> Rows | None:
    """None if the source has no rows at all."""
    blocks = (block for block in source.blocks if block.height)
    if (first := next(blocks, None)) is None:
        return None
    extra = extra_header_rows(first)
    questions = {h: cell for row in extra[:1] for h, cell in row.items() if not is_question(h)}
    first = first.slice(len(extra))
    columns = recognise(first, options, questions)
    used = columns.used
    if filters.needs_dates and (date := date_column(first, options)):
        used["date"] = date
    picked, whole = [], []
    for block in chain([first], blocks):
        asked = {key: match(name, block.columns) for key, name in filters.columns.items()}
        further = [as_text(block[header]).alias(key) for key, header in asked.items() if header]
        picked.append(_pick(block, columns, first.columns).with_columns(further))
        whole += [block] if options.keep_table else []
    frame = pl.concat(picked, how="diagonal", rechunk=False)
    texts = text_roles(used)
    frame = frame.with_row_index("row", offset=1).with_columns(
        *(pl.when(_is_said(pl.col(role))).then(role) for role in texts),
        *(_label(role, used) for role in ("entity", "name", "id", "rating")),
    )
    filled = pl.any_horizontal(pl.col(texts).is_not_null())
    frame = frame.with_columns(filled=filled, rating=pl.when(filled).then("rating"))
    _check_lengths(frame, texts)
    notes = list(columns.notes)
    if extra:
        notes.append(f"Skipped {plural(len(extra), 'further header row')}.")
    if header := used.get("rating"):
        stars, score, assumed = read_ratings(frame["rating"], questions.get(header, header))
        notes += assumed
        frame = frame.with_columns(rating=stars, **({"score": score} if score.count() else {}))
    entity = pl.lit(source.entity)
    if "entity" in used:
        # A row with neither product nor text, such as a total, makes no entity.
        entity = pl.coalesce(
            pl.col("entity").str.normalize("NFC"), pl.when("filled").then(pl.lit(NO_ENTITY))
        )
        if unnamed := int((frame["entity"].is_null() & frame["filled"]).sum()):
            number = plural(unnamed, "review")
            notes.append(f"'{used['entity']}' is empty for {number}: see the entity {NO_ENTITY}.")
    frame = frame.with_columns(pl.col("rating").cast(pl.Float32), entity=entity)
    table = pl.concat(whole, how="diagonal_relaxed") if whole else None
    return Rows(frame, columns, notes, first.columns, table)


def _pick(block: pl.DataFrame, columns: Columns, headers: list[str]) -> pl.DataFrame:
    def column(header: str) -> pl.Series:
        if header in block.columns:
            return as_text(block[header])
        return pl.repeat(None, block.height, dtype=pl.String, eager=True)

    picked = pl.DataFrame({role: column(header) for role, header in columns.used.items()})
    if columns.stamp is None:
        return picked.with_columns(fingerprint=pl.lit(None, pl.UInt64))
    is_stamped = column(columns.stamp).str.contains(_VISIBLE)
    return picked.with_columns(fingerprint=pl.when(is_stamped).then(fingerprints(block, headers)))


def _is_said(text: pl.Expr) -> pl.Expr:
    """Unlike a blank, or the label of a row of totals, whose sum of stars would set the scale."""
    totals = [form for word in listed("totals") for form in (word.title(), word.upper())]
    return text.str.contains(_VISIBLE) & ~text.is_in(totals)


def _label(role: str, used: dict[str, str]) -> pl.Expr:
    if role not in used:
        return pl.lit(None, pl.String).alias(role)
    label = pl.col(role).str.strip_chars()
    return pl.when(label != "").then(label)


def _check_lengths(frame: pl.DataFrame, texts: list[str]) -> None:
    for role in texts:
        if len(too_long := (frame[role].str.len_bytes() > REVIEW_BYTES).arg_true()):
            raise InputError(
                f"The review in row {too_long[0] + 1:,} is longer than {REVIEW_BYTES // MB} MB, "
                "which is the limit. If it holds many reviews, give each a row of its own."
            )
