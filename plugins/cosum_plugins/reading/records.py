"""Turn Python objects and typed columns into tables of text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from itertools import chain
from typing import Any

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.limits import JSON_DEPTH, RECORD_FIELDS
from cosum_plugins.reading.names import holds_text, roles_of

_SURROGATES = re.compile("[\ud800-\udfff]")
_ENVELOPES = {"data", "results", "items", "records", "rows"}
Record = dict[str, Any]


def tables_of(data: Any, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """Frames, series, strings or records as one table; several frames as its blocks."""
    text = options.text_column or "text"
    if isinstance(data, pl.LazyFrame):
        data = data.collect()
    if isinstance(data, pl.DataFrame):
        yield flatten(data)
    elif isinstance(data, pl.Series):
        yield flatten(data.struct.unnest() if data.dtype == pl.Struct else data.to_frame(text))
    elif type(data).__module__.partition(".")[0] == "pandas" and hasattr(data, "notna"):
        yield _from_pandas(data, options)
    elif isinstance(data, Mapping):
        yield from_records(unwrap(data, options), options)
    else:
        items = iter(data)
        for first in items:
            if isinstance(first, pl.DataFrame):
                yield from map(flatten, chain([first], items))
            else:
                yield from_records(chain([first], items), options)


def flatten(table: pl.DataFrame) -> pl.DataFrame:
    """Nested fields become columns with dotted names, such as product.name."""
    while nested := [name for name, dtype in table.schema.items() if dtype == pl.Struct]:
        table = table.unnest(nested, separator=".")
    return table


def as_text(column: pl.Series) -> pl.Series:
    if column.dtype == pl.String:
        return column
    if column.dtype.is_float():  # an id of 12 is 12.0 in a column with gaps
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if column.dtype == pl.List(pl.String):
        return column.list.join("\n")
    if column.dtype == pl.Object:
        return _series(column.name, column.to_list())
    try:
        return column.cast(pl.String)
    except pl.exceptions.PolarsError:  # images, lists of numbers: nothing that has a role
        return pl.Series(column.name, [None] * len(column), dtype=pl.String)


def unwrap(document: Mapping[Any, Any], options: ReadOptions) -> list[Any]:
    """The reviews in one object: columns of them, lists by product, an envelope, or just one."""
    values = list(document.values())
    texts = [value for key, value in document.items() if holds_text(str(key), options)]
    all_lists = all(isinstance(value, list | tuple) for value in values)
    all_objects = all(isinstance(value, Mapping) for value in values)
    if any(map(_is_records, texts)):
        return [document]
    if texts and all_lists and len(set(map(len, values))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if texts and all_objects and all(str(row).isdigit() for row in texts[0]):  # pandas' to_json
        return [{name: cells.get(row) for name, cells in document.items()} for row in texts[0]]
    if all_lists and not texts and _ENVELOPES.isdisjoint(document):
        return [{"entity": key, "reviews": reviews} for key, reviews in document.items()]
    if records := [value for value in values if _is_records(value)]:
        return [document] if texts and _ENVELOPES.isdisjoint(document) else max(records, key=len)
    if texts:
        return [document]
    inner = [value for value in values if isinstance(value, Mapping)]
    if all_objects and len(inner) > 1 and inner[0].keys() == inner[1].keys():
        return [{"id": key, **record} for key, record in document.items()]
    return max((unwrap(value, options) for value in inner), key=len, default=[document])


def from_records(items: Iterable[Any], options: ReadOptions) -> pl.DataFrame:
    items = list(items)
    if all(isinstance(item, str) for item in items):
        return _series(options.text_column or "text", items).to_frame()
    rows = [row for number, item in enumerate(items, 1) for row in _rows(item, number, options)]
    keys = list(dict.fromkeys(chain.from_iterable(rows))) or ["text"]
    given = astuple(options)
    names = keys[:RECORD_FIELDS] + [k for k in keys[RECORD_FIELDS:] if k in given or roles_of(k)]
    return pl.DataFrame([_series(name, [row.get(name) for row in rows]) for name in names])


def _rows(item: Any, number: int, options: ReadOptions) -> Iterator[Record]:
    if hasattr(item, "_asdict"):
        item = item._asdict()
    elif hasattr(item, "__dataclass_fields__"):
        item = {name: getattr(item, name) for name in item.__dataclass_fields__}
    if item is None or isinstance(item, str) or (isinstance(item, float) and item != item):
        yield {options.text_column or "text": item}
        return
    if not isinstance(item, Mapping):
        raise InputError(
            f"Item {number:,} is of type {type(item).__name__}. "
            "A review is a string, or a record with named fields."
        )
    row = dict(_leaves(item, "", 1))
    inner = next((key for key in row if _is_review_list(key, row[key])), None)
    if inner is None:
        yield row
        return
    # A product with its reviews inside: its own id, title and rating are not theirs.
    reviews = row.pop(inner)
    product = {_as_product_field(key, options): value for key, value in row.items()}
    for review in reviews or [None]:
        for own in _rows(review, number, options):
            yield product | own


def _is_review_list(key: str, value: Any) -> bool:
    if not isinstance(value, list | tuple):
        return False
    return key.lower().endswith("reviews") or (_is_records(value) and "text" in roles_of(key))


def _as_product_field(key: str, options: ReadOptions) -> str:
    return key if key == options.entity_column or "entity" in roles_of(key) else f"product.{key}"


def _leaves(record: Mapping[Any, Any], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    if depth > JSON_DEPTH:
        raise InputError(f"A record is nested more than {JSON_DEPTH} deep, which is the limit.")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.", depth + 1)
        else:
            yield f"{prefix}{key}", value


def _is_records(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Mapping)


def _from_pandas(data: Any, options: ReadOptions) -> pl.DataFrame:
    """Through Python objects, because polars' own conversion needs pyarrow."""
    if data.ndim == 1:
        data = data.reset_index(drop=True).to_frame(options.text_column or "text")
    elif any(name is not None and name not in data.columns for name in data.index.names):
        data = data.reset_index()
    columns = {
        str(name): column.astype(object).where(column.notna(), None).tolist()
        for name, column in data.items()
    }
    return pl.DataFrame([_series(name, cells) for name, cells in columns.items()])


def _series(name: str, values: list[Any]) -> pl.Series:
    cells = [value if type(value) is str else _cell(value) for value in values]
    name = _SURROGATES.sub("\ufffd", name)
    try:
        return pl.Series(name, cells, dtype=pl.String)
    except (UnicodeEncodeError, TypeError):  # half an emoji, where a scraper cut the text
        cells = [cell and _SURROGATES.sub("\ufffd", cell) for cell in cells]
        return pl.Series(name, cells, dtype=pl.String)


def _cell(value: Any) -> str | None:
    if isinstance(value, float):
        return None if value != value else str(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return "\n".join(part for part in value if isinstance(part, str))
    return None if value is None or isinstance(value, bytes | Mapping) else str(value)
