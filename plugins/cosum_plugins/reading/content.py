"""A file's bytes, unpacked and, for text, in UTF-8."""

import codecs
import gzip
import io
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, TypeVar

from cosum import ConfigError, InputError
from cosum_plugins.reading.limits import BLOCK_BYTES, check_unpacked
from cosum_plugins.shared.meter import counter, part

T = TypeVar("T")
HEAD_BYTES = 65_536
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
    for block in parts:
        copy.write(block)
    copy.seek(0)
    return copy


def followed(items: Iterable[T], stream: IO[bytes]) -> Iterator[T]:
    """`items` are made of `stream` as it is read, so its place tells how far the work is."""
    if stream.closed:  # by a reader that has read it all at once
        yield from items
        return
    place = stream.tell()
    count = counter(stream.seek(0, io.SEEK_END) - place)
    stream.seek(place)
    for item in items:
        before, place = place, place if stream.closed else stream.tell()  # a reader may close it
        yield item
        count(place - before)


def unpacked(stream: IO[bytes], stack: ExitStack) -> IO[bytes]:
    if peek(stream, 2) != b"\x1f\x8b":
        return stream
    with part(0.25):
        return spool(followed(_gunzip(stream), stream), stack)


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
    if encoding is None and not _opens_as_utf8(stream):
        encoding = _guess(stream)
        if not encoding.lower().startswith("utf"):
            notes.append(f"Read as {encoding}. If letters look wrong, pass --encoding.")
    stream.seek(0)
    if encoding is not None:
        stream = spool(_recode(stream, encoding), stack)
    if stream.read(3) != codecs.BOM_UTF8:
        stream.seek(0)
    return stream


@contextmanager
def naming_the_undecodable_line(stream: IO[bytes]) -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        stream.seek(0)
        deque(_recode(stream, "utf-8"), maxlen=0)
        raise


def _telling_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Those that are not plain ASCII, which is the same in all encodings but UTF-16."""
    return (line for line in stream if not line.isascii() or 0 in line[:2])


def _opens_as_utf8(stream: IO[bytes]) -> bool:
    """Spares most runs the 0.17 s that chardet takes to load."""
    line = next(_telling_lines(stream), b"")
    return line.decode(errors="ignore").encode() == line and 0 not in line[:2]


def _guess(stream: IO[bytes]) -> str:
    import chardet

    stream.seek(0)
    sample = b"".join([*stream.readlines(500), *islice(_telling_lines(stream), 1000)])
    if (encoding := chardet.detect(sample, prefer_superset=True)["encoding"]) is None:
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
