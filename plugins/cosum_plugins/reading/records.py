"""Turn Python objects and typed columns into tables of text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple
from itertools import chain, repeat
from types import NoneType
from typing import Any
from uuid import UUID

import polars as pl

from cosum import InputError, ReadOptions
from cosum_plugins.reading.envelopes import is_records, unwrap
from cosum_plugins.reading.limits import NESTING, RECORD_FIELDS, too_deep
from cosum_plugins.reading.names import roles_of

_SURROGATES = re.compile("[\ud800-\udfff]")
_UUID_BYTES = 16
Record = dict[Any, Any]
Cells = dict[str, list[Any]]


def tables_of(data: Any, options: ReadOptions) -> Iterator[pl.DataFrame]:
    """Frames, series, strings or records as one table; several frames as its blocks."""
    text = options.text_column or "text"
    if isinstance(data, pl.LazyFrame):
        data = data.collect()
    if isinstance(data, pl.DataFrame):
        yield flatten(data)
    elif isinstance(data, pl.Series):
        yield flatten(data.struct.unnest() if data.dtype == pl.Struct else data.to_frame(text))
    elif is_pandas(data):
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


def is_pandas(data: object) -> bool:
    return type(data).__module__.partition(".")[0] == "pandas" and hasattr(data, "notna")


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
    if column.dtype in (pl.Object, pl.Binary):
        return _series(column.name, column.to_list())
    try:
        return column.cast(pl.String)
    except pl.exceptions.PolarsError:  # images, lists of numbers: nothing that has a role
        return pl.Series(column.name, [None] * len(column), dtype=pl.String)


def from_records(items: Iterable[Any], options: ReadOptions) -> pl.DataFrame:
    items = list(items)
    if all(isinstance(item, str) for item in items):
        return _series(options.text_column or "text", items).to_frame()
    records = [
        item if type(item) is dict else _record(item, number, options)
        for number, item in enumerate(items, 1)
    ]
    columns = _columns(records, options)
    while inner := next((name for name in columns if _lists_reviews(name, columns)), None):
        columns = _with_a_row_for_each(inner, columns, options)
    series = [_series(name, cells) for name, cells in columns.items()]
    return pl.DataFrame(series or [_series("text", [None] * len(items))])


def _record(item: Any, number: int, options: ReadOptions) -> Record:
    if hasattr(item, "_asdict"):
        return dict(item._asdict())
    if hasattr(item, "__dataclass_fields__"):
        return {name: getattr(item, name) for name in item.__dataclass_fields__}
    if item is None or isinstance(item, str) or (isinstance(item, float) and item != item):
        return {options.text_column or "text": item}
    if not isinstance(item, Mapping):
        raise InputError(
            f"Item {number:,} is of type {type(item).__name__}. "
            "A review is a string, or a record with named fields."
        )
    return dict(item)


def _columns(records: list[Record], options: ReadOptions) -> Cells:
    """Each field's values. Nested fields get dotted names."""
    columns: Cells = {}
    _add_fields(columns, records, {*astuple(options), *options.more_texts}, "", 1)
    return columns


def _add_fields(
    columns: Cells, objects: list[Record], given: set[Any], prefix: str, depth: int
) -> None:
    # Not a closure: one that calls itself would keep every cell until the garbage is collected.
    if depth > NESTING:
        raise too_deep()
    for key in dict.fromkeys(chain.from_iterable(objects)):
        name = f"{prefix}{key}"
        if len(columns) >= RECORD_FIELDS and name not in given and not roles_of(name):
            continue
        cells = list(map(dict.get, objects, repeat(key)))
        types = set(map(type, cells))
        if types - {dict, NoneType} or dict not in types:
            columns[name] = cells
        if dict in types:
            inner = [cell if type(cell) is dict else {} for cell in cells]
            _add_fields(columns, inner, given, f"{name}.", depth + 1)


def _lists_reviews(name: str, columns: Cells) -> bool:
    cells = columns[name]
    if name.lower().endswith("reviews"):
        return any(isinstance(cell, list | tuple) for cell in cells)
    if "text" not in roles_of(name) or {list, tuple}.isdisjoint(map(type, cells)):
        return False
    # Beside a text, a list of "comments" holds the replies to it.
    texts = [columns[other] for other in columns if other != name and "text" in roles_of(other)]
    return any(map(is_records, cells)) and not any(str in map(type, own) for own in texts)


def _with_a_row_for_each(inner: str, columns: Cells, options: ReadOptions) -> Cells:
    """For products with their reviews inside. A product's id, title and rating are not theirs."""
    lists = [cell if cell and isinstance(cell, list | tuple) else [None] for cell in columns[inner]]
    products = {
        _as_product_field(name, options): [
            cell for cell, own in zip(cells, lists, strict=True) for _ in own
        ]
        for name, cells in columns.items()
        if name != inner
    }
    reviews = [_record(item, n, options) for n, own in enumerate(lists, 1) for item in own]
    for name, cells in _columns(reviews, options).items():
        pairs = zip(cells, products.get(name, cells), strict=True)
        products[name] = [inherited if cell is None else cell for cell, inherited in pairs]
    return products


def _as_product_field(key: str, options: ReadOptions) -> str:
    return key if key == options.entity_column or "entity" in roles_of(key) else f"product.{key}"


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
    cells = values
    if (types := set(map(type, values)) - {NoneType}) - {str}:
        written = str if types == {int} else _cell
        cells = [None if value is None else written(value) for value in values]
    name = _SURROGATES.sub("\ufffd", name)
    try:
        return pl.Series(name, cells, dtype=pl.String)
    except (UnicodeEncodeError, TypeError):  # half an emoji, where a scraper cut the text
        cells = [cell and _SURROGATES.sub("\ufffd", cell) for cell in cells]
        return pl.Series(name, cells, dtype=pl.String)


def _cell(value: Any) -> str | None:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float):
        return None if value != value else str(value).removesuffix(".0")
    if isinstance(value, list | tuple):
        return "\n".join(part for part in value if isinstance(part, str))
    if isinstance(value, bytes):  # older Parquet writers store strings so, and all store UUIDs so
        try:
            return value.decode()
        except UnicodeDecodeError:
            return str(UUID(bytes=value)) if len(value) == _UUID_BYTES else None
    return None if isinstance(value, Mapping) else str(value)
