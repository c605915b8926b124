"""Open a file or stream, choose its reader, and run it."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

import polars as pl

from cosum import CosumError, InputError, PluginError, ReadOptions, find, installed
from cosum_plugins.reading.content import (
    BINARY,
    followed,
    in_utf8,
    naming_the_undecodable_line,
    peek,
    spool,
    unpacked,
)
from cosum_plugins.reading.layout import is_table
from cosum_plugins.reading.limits import BLOCK_BYTES
from cosum_plugins.reading.records import tables_of

File = Path | IO[Any]

_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx"}
_JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*(\{|\[\s*[\[{"]|\]\s*$|"([^"\\]|\\.)*+"\s*[,\]]))')
_BY_EXTENSION = {"csv": "csv", "tsv": "csv", "json": "json", "jsonl": "json", "ndjson": "json"}
_OWN_READERS = ("csv", "json", "parquet", "text", "xlsx", "xml")
_DOCUMENTS = re.compile(
    rb"\s*(%PDF-|\{\\rtf|(<\?xml[^>]*>\s*)?(<!doctype html|<html|<\?mso-application))",
    re.IGNORECASE,
)
_XML_START = re.compile(rb"\s*<[?!\w]")


def split_name(name: str) -> tuple[str, str]:
    """The stem and the extension: "mugs" and "csv" for Mugs.CSV.gz, but with the stem's case."""
    path = PurePath(re.sub(r"(?i)(?<=.)\.gz$", "", name))
    return path.stem, path.suffix[1:].lower()


def readable_extensions() -> set[str]:
    return {"txt", "xls", "ods", *_BY_EXTENSION, *(entry.name for entry in installed("reader"))}


@contextmanager
def opened(file: File) -> Iterator[tuple[IO[bytes], ExitStack]]:
    """The unpacked content, seekable; and a stack that closes what is made from it."""
    with ExitStack() as stack:
        try:
            stream = stack.enter_context(file.open("rb")) if isinstance(file, Path) else file
            if not (isinstance(file, Path) and stream.seekable()):
                stream = spool(_bytes_of(stream), stack)
            yield unpacked(stream, stack), stack
        except OSError as error:
            raise InputError(f"{error.strerror or error}.") from None


def _bytes_of(stream: IO[Any]) -> Iterator[bytes]:
    while block := stream.read(BLOCK_BYTES):
        yield block.encode(errors="replace") if isinstance(block, str) else block


def read_file(
    file: File, reader_name: str | None, options: ReadOptions, notes: list[str]
) -> Iterator[pl.DataFrame]:
    """The file's table, block by block."""
    extension = split_name(file.name)[1] if isinstance(file, Path) else ""
    with opened(file) as (stream, stack):
        if not (head := peek(stream, 4)):
            return
        # Others' readers are imported only for their own extension, so a broken one harms no more.
        claimed = {entry.name for entry in installed("reader")} - {*_OWN_READERS}
        name = reader_name or (extension if extension in claimed else _SIGNATURES.get(head))
        if name is None or not getattr(find(name, "reader").load(), "binary", False):
            stream = in_utf8(stream, options.encoding, stack, notes)
        entry = find(name or _by_content(peek(stream), extension, options), "reader")
        try:
            reader = entry.load()()
            with naming_the_undecodable_line(stream):
                yield from followed(tables_of(reader.read(stream, options), options), stream)
            notes.extend(getattr(reader, "notes", ()))
        except (CosumError, MemoryError):
            raise
        except ValueError as error:
            raise InputError(str(error)) from error
        except Exception as error:
            raise PluginError(
                f"The reader '{entry.name}' from {entry.origin} failed: "
                f"{type(error).__name__}: {error}"
            ) from error


def read_whole(path: Path, options: ReadOptions, notes: list[str]) -> str:
    with opened(path) as (stream, stack):
        stream = in_utf8(stream, options.encoding, stack, notes)
        with naming_the_undecodable_line(stream):
            return stream.read().decode()


def _by_content(head: bytes, extension: str, options: ReadOptions) -> str:
    if _DOCUMENTS.match(head):
        raise InputError("It is a document or a web page. Export the reviews as CSV, xlsx or JSON.")
    if len(re.findall(rb"[\x00-\x08\x0e-\x1a]", head)) * 10 > len(head) + 50:
        raise InputError(BINARY)
    if _JSON_START.match(head):
        return "json"
    # A review, too, may start with <b> or <3.
    if _XML_START.match(head) and (extension == "xml" or head.lstrip().startswith(b"<?xml")):
        return "xml"
    if _BY_EXTENSION.get(extension) == "csv" or is_table(head, options):
        return "csv"
    return _BY_EXTENSION.get(extension, "text")
