"""Where results and notes go."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from cosum.errors import ConfigError

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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
    in_place = path.exists() and not path.is_file()  # a device or a pipe cannot be replaced
    target = path.resolve()
    draft = path if in_place else target.with_name(f".cosum-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("wb") as stream:
            if path.is_file():
                shutil.copymode(target, draft)
            yield stream
        if not in_place:
            draft.replace(target)
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not in_place and draft.exists():
            draft.unlink()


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
