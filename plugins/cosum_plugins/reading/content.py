"""A file's bytes, unpacked and, for text, in UTF-8."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from cosum import ConfigError, InputError
from cosum_plugins.reading.limits import BLOCK_BYTES, check_unpacked

HEAD_BYTES = 65_536
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_IN_MEMORY = 8 * BLOCK_BYTES
BINARY = "It is not text, nor a format that cosum reads. Export the reviews as CSV, xlsx or JSON."


def peek(stream: IO[bytes], size: int = HEAD_BYTES) -> bytes:
    start = stream.tell()
    head = stream.read(size)
    stream.seek(start)
    return head


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, BLOCK_BYTES), b"")


def spool(parts: Iterable[bytes], stack: ExitStack) -> IO[bytes]:
    """A stream that can seek. A large one lies in a nameless temporary file, not in memory."""
    copy = stack.enter_context(SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
    for part in parts:
        copy.write(part)
    copy.seek(0)
    return copy


def unpacked(stream: IO[bytes], stack: ExitStack) -> IO[bytes]:
    return spool(_gunzip(stream), stack) if peek(stream, 2) == b"\x1f\x8b" else stream


def _gunzip(stream: IO[bytes]) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=stream, mode="rb") as archive:
            while block := archive.read(BLOCK_BYTES):
                check_unpacked(archive.tell(), stream.tell(), "unpack it first")
                yield block
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError("The gzip file is cut off or damaged. Fetch it again.") from None


def in_utf8(
    stream: IO[bytes], encoding: str | None, stack: ExitStack, notes: list[str]
) -> IO[bytes]:
    """The text as UTF-8, placed after any byte-order mark."""
    if encoding is None and (sample := _not_utf8(stream)):
        encoding = _detect(sample)
        if not encoding.lower().startswith("utf"):
            notes.append(f"Read as {encoding}. If letters look wrong, pass --encoding.")
    stream.seek(0)
    if encoding is not None:
        stream = spool(_recode(stream, encoding), stack)
    if stream.read(3) != codecs.BOM_UTF8:
        stream.seek(0)
    return stream


def _not_utf8(stream: IO[bytes]) -> bytes | None:
    """The part to judge the encoding by, unless all is UTF-8."""
    head = peek(stream)
    if head.startswith(_UTF16_MARKS) or head.count(0) * 5 > len(head):
        return head  # UTF-16 of English would pass for UTF-8
    for block in blocks(stream):
        block += stream.readline()
        try:
            block.decode()
        except UnicodeDecodeError:
            # Plain lines say nothing of the encoding, and would drown the few that do.
            return b"".join(line for line in block.splitlines(True) if not line.isascii())
    return None


def _detect(sample: bytes) -> str:
    # UTF-8 with a damaged line must stop the run there, not turn every accent into nonsense.
    text = sample.decode(errors="replace")
    if len(text) - len(text.encode("ascii", "ignore")) > 3 * text.count("\ufffd"):
        return "utf-8"
    import chardet

    # Without the DOS and old Mac code pages, which short files fit by chance.
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(sample, encoding_era=era, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(BINARY)
    return encoding


def _recode(stream: IO[bytes], encoding: str) -> Iterator[bytes]:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # refuses codecs that are not for text
    except LookupError:
        raise ConfigError(
            f"Unknown encoding '{encoding}'. Try utf-8, utf-16, windows-1250 or windows-1252."
        ) from None
    line = 1
    try:
        for text in codecs.iterdecode(blocks(stream), encoding):
            line += text.count("\n")
            yield text.encode()
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise InputError(
            f"Line {line:,} is not valid {encoding}: the file is cut off, damaged or in another "
            "encoding. Name the right one with --encoding, or save the file as UTF-8."
        ) from None
