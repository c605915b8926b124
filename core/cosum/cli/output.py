"""Where results and notes go."""

import os
import re
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from cosum.errors import ConfigError

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STREAMS = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d{1,9})")


def printable(text: str) -> str:
    """Replace the characters that could drive a terminal or reorder what it shows."""
    return _CONTROLS.sub("\ufffd", text)


def note(line: str) -> None:
    click.echo(printable(line), err=True)


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Standard output, or a file that appears whole or not at all and is none of `inputs`."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if path.is_file() and _is_input(path, inputs):
        raise ConfigError(f"Will not overwrite {path}: it is an input. Choose another name for -o.")
    try:
        with _open(path) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}.") from None


def _open(path: Path) -> AbstractContextManager[BinaryIO]:
    if match := _DESCRIPTOR.fullmatch(_STREAMS.get(str(path), str(path))):
        return os.fdopen(os.dup(int(match[1])), "wb")  # opened anew, it would lose a shell's >>
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):  # a device or a pipe cannot be replaced
            return path.open("wb")
    return _drafted(path.resolve())


@contextmanager
def _drafted(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".cosum-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_input(path: Path, inputs: Iterable[Path]) -> bool:
    for source in inputs:
        if str(source) == "-":
            try:
                if os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat()):
                    return True
            except OSError:
                continue  # standard input is not a file
        else:
            files = source.rglob("*") if source.is_dir() else [source]
            if any(file.exists() and path.samefile(file) for file in files):
                return True
    return False
