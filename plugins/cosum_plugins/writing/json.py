"""The JSON contract."""

import json
from dataclasses import asdict, dataclass
from typing import BinaryIO, ClassVar

import polars as pl

from cosum import SCHEMA_VERSION, Result, hookimpl
from cosum_plugins.shared.comparison import COMPARISON_SCHEMA, Comparison

ENTITIES_PER_WRITE = 500


@dataclass
class Json:
    """Every point with its evidence and offsets, for programs."""

    extensions: ClassVar = (".json",)

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        head = {"schema": SCHEMA_VERSION, "signature": result.signature, "counts": result.counts}
        stream.write(json.dumps(head)[:-1].encode() + b', "entities": [')
        separator = "\n"
        for part in result.frame.iter_slices(ENTITIES_PER_WRITE):
            rows = part.select(pl.struct(pl.all()).struct.json_encode().str.join(",\n")).item()
            # JSON lets these through, but a terminal would obey them.
            stream.write((separator + _escape_controls(rows)).encode())
            separator = ",\n"
        stream.write(b"\n]}\n")

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        names = ("signature", "locale", "a", "b", "sections")
        body = {"schema": COMPARISON_SCHEMA} | {name: getattr(comparison, name) for name in names}
        text = json.dumps(body, default=asdict, ensure_ascii=False)
        stream.write(f"{_escape_controls(text)}\n".encode())


def _escape_controls(text: str) -> str:
    escapes = {chr(code): f"\\u{code:04x}" for code in range(0x7F, 0xA0)}
    return str(pl.Series([text]).str.replace_many(escapes).item())
