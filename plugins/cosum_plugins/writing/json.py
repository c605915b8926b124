"""The JSON contract."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import BinaryIO, ClassVar

import polars as pl

from cosum import SCHEMA_VERSION, Result, hookimpl
from cosum_plugins.shared.comparison import COMPARISON_SCHEMA, ComparedPoint, Comparison, lettered
from cosum_plugins.shared.frames import tracked_slices

ROWS_PER_WRITE = 500
BYTES_PER_WRITE = 1_000_000
_C1_CONTROL = re.compile(rb"\xc2[\x80-\x9f]")  # in UTF-8


@dataclass
class Json:
    """Every point with its evidence and offsets, for programs."""

    extensions: ClassVar = (".json",)

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        head = {"schema": SCHEMA_VERSION, "signature": result.signature, "counts": result.counts}
        stream.write(json.dumps(head)[:-1].encode() + b', "entities": ')
        _write_rows(result.frame, stream)
        stream.write(b"}\n")

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        sections = [
            vars(section) | {"points": [_compared_point(point) for point in section.points]}
            for section in comparison.sections
        ]
        body = {
            "schema": COMPARISON_SCHEMA,
            "signature": comparison.signature,
            "locale": comparison.locale,
            **lettered(comparison.entities),
            "sections": sections,
        }
        text = json.dumps(body, default=asdict, ensure_ascii=False)
        stream.write(_as_bytes(pl.Series([f"{text}\n"])))


def _compared_point(point: ComparedPoint) -> dict[str, object]:
    keys = {key: value for key, value in vars(point).items() if key != "shares"}
    return keys | lettered(point.shares)


def _write_rows(frame: pl.DataFrame, stream: BinaryIO) -> None:
    """An array with an object for each row."""
    fitting = BYTES_PER_WRITE * frame.height // max(int(frame.estimated_size()), 1)
    parts = tracked_slices(frame, min(max(fitting, 1), ROWS_PER_WRITE))
    write_array(map(as_objects, parts), stream)


def write_array(parts: Iterable[bytes], stream: BinaryIO) -> None:
    """Each part is one item, or several with commas between."""
    stream.write(b"[")
    for number, part in enumerate(parts):
        stream.write(b",\n" if number else b"\n")
        stream.write(part)
    stream.write(b"\n]")


def as_objects(frame: pl.DataFrame, between: str = ",\n") -> bytes:
    """No object holds a line break, so one `between` them tells the rows apart."""
    return _as_bytes(frame.to_struct().struct.json_encode().str.join(between))


def _as_bytes(text: pl.Series) -> bytes:
    """JSON lets some control characters through, but a terminal would obey them."""
    encoded: bytes = text.cast(pl.Binary).item().replace(b"\x7f", rb"\u007f")
    return _C1_CONTROL.sub(lambda found: rb"\u%04x" % found[0][1], encoded)
