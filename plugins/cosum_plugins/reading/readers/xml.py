"""XML records, as the objects and lists that the same export would be in JSON."""

from collections import Counter
from typing import IO, Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cosum import InputError, ReadOptions
from cosum_plugins.reading.envelopes import unwrap
from cosum_plugins.reading.limits import NESTING, too_deep
from cosum_plugins.reading.names import roles_of
from cosum_plugins.shared.meter import MOST_PARTS, advance, part, tracked

# The pairs of parent and child in which the child occurs more than once, anywhere in the file.
Lists = set[tuple[str, str]]


class Xml:
    """XML: a repeated element is a record, and its children and attributes are the columns."""

    def read(self, stream: IO[bytes], options: ReadOptions) -> list[Any]:
        try:
            root = ElementTree.fromstring(stream.read().decode().lstrip())
        except ElementTree.ParseError as error:
            raise InputError(
                f"The XML is cut off or damaged ({error}). Export it again, or mend that line."
            ) from None
        advance(0.12)
        lists = {
            (parent.tag, tag)
            for parent in root.iter()
            for tag, count in Counter(child.tag for child in _children(parent)).items()
            if count > 1
        }
        advance(0.3)
        with part(0.53):
            value = _value(root, lists, 1)
        return value if isinstance(value, list) else unwrap(value, options)


def _children(parent: Element) -> list[Element]:
    """Without the copy in HTML that a feed puts beside a text."""
    plain = {child.tag for child in parent if child.get("type") != "html"}
    return [child for child in parent if child.get("type") != "html" or child.tag not in plain]


def _is_text(element: Element) -> bool:
    """A leaf, or text with markup in it."""
    loose = [element.text, *(child.tail for child in element)]
    return not len(element) or any(text and text.strip() for text in loose)


def _value(element: Element, lists: Lists, depth: int) -> Any:
    if depth > NESTING:
        raise too_deep()
    record: dict[str, Any] = _attributes(element)
    if _is_text(element):
        text = _text(element)
        return record | {"text": text} if text else record
    children = _children(element)
    for child in tracked(children, len(children)) if len(children) > MOST_PARTS else children:
        name = _local(child.tag)
        if _is_listed(element, child, lists):
            is_string = _is_text(child) and not child.attrib
            item = _text(child) if is_string else _value(child, lists, depth + 1)
            if not isinstance(record.get(name), list):
                record[name] = []
            record[name].append(item)
        elif _is_text(child):
            record |= {name: _text(child), **_attributes(child, f"{name}.")}
        else:
            record[name] = _value(child, lists, depth + 1)
    # <reviews> around each <review> is just the list of them.
    is_wrapper = len(record) == 1 and _is_listed(element, element[0], lists)
    return next(iter(record.values())) if is_wrapper else record


def _is_listed(parent: Element, child: Element, lists: Lists) -> bool:
    is_review = parent.tag == f"{child.tag}s" and "text" in roles_of(_local(child.tag))
    return is_review or (parent.tag, child.tag) in lists


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _attributes(element: Element, prefix: str = "") -> dict[str, str]:
    return {prefix + _local(name): value for name, value in element.items()}


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]
