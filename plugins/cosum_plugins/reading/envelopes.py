"""Find the reviews in a document that wraps them in other things."""

from collections.abc import Mapping
from typing import Any

from cosum import ReadOptions
from cosum_plugins.reading.limits import NESTING, too_deep
from cosum_plugins.reading.names import asked_for, holds_text, is_question, text_roles

_ENVELOPES = {"data", "results", "items", "records", "rows"}


def unwrap(document: Mapping[Any, Any], options: ReadOptions, depth: int = 1) -> list[Any]:
    """The reviews in one object: columns of them, lists by product, an envelope, or just one."""
    if depth > NESTING:
        raise too_deep()
    values = list(document.values())
    texts = [value for key, value in document.items() if _is_text(str(key), options)]
    all_lists = all(isinstance(value, list | tuple) for value in values)
    all_objects = all(isinstance(value, Mapping) for value in values)
    if any(map(is_records, texts)):
        return [document]
    if texts and all_lists and len(set(map(len, values))) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if texts and all_objects and all(str(row).isdigit() for row in texts[0]):  # pandas' to_json
        return [{name: cells.get(row) for name, cells in document.items()} for row in texts[0]]
    if all_lists and not texts and _ENVELOPES.isdisjoint(document):
        return [{"entity": key, "reviews": reviews} for key, reviews in document.items()]
    records = [value for value in values if is_records(value)]
    if texts and not (records and _ENVELOPES.intersection(document)):
        return [document]
    inner = [value for value in values if isinstance(value, Mapping)]
    if all_objects and len(inner) > 1 and inner[0].keys() == inner[1].keys():
        return [{"id": key, **record} for key, record in document.items()]
    found = [*records, *(unwrap(value, options, depth + 1) for value in inner)]

    def merit(items: list[Any]) -> tuple[bool, int]:
        """A feed's list of links may be longer than its list of reviews."""
        keys = [key for item in items[:2] if isinstance(item, Mapping) for key in item]
        return any(holds_text(str(key), options) for key in keys), len(items)

    return max(found, key=merit, default=[document])


def _is_text(key: str, options: ReadOptions) -> bool:
    return holds_text(key, options) or (is_question(key) and bool(text_roles(asked_for(key))))


def is_records(value: Any) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Mapping)
