"""Know cosum's own output, which may lie among the reviews that it was made from."""

import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from cosum_plugins.reading.content import HEAD_BYTES

_OPENING = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:"
    rb"entity,(?:\w+,)*locale,(?:\w+,)*polarity,(?:\w+,)*review,start,end,"
    rb"|kind,section,polarity,text,"
    rb'|\{\s*"schema": ?\d+,\s*"signature":'
    rb"|[^\n]*  \([\d,]+ reviews?\b[^\n]*\)\r?\n  \S"
    rb"|# Review summary\n"
    rb'|<!doctype html>(?s:.){,600}<meta name="generator" content="cosum">'
    rb")"
)
_SHEETS = (b'name="Points"', b'name="Evidence"', b'name="About"')


def is_summary(path: Path) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile):  # the reader will say what is wrong
        if not path.is_file():  # a pipe can be read only once
            return False
        if path.suffix.lower() == ".xlsx":
            with zipfile.ZipFile(path) as archive, archive.open("xl/workbook.xml") as book:
                return all(map(book.read(HEAD_BYTES).__contains__, _SHEETS))
        with path.open("rb") as stream:
            return bool(_OPENING.match(stream.read(HEAD_BYTES)))
    return False


def inputs_at_risk(files: Iterable[Path], output: Path | None) -> list[Path]:
    """What `output` must not overwrite. An earlier summary in a folder is no part of the input."""
    return [file for file in files if not (output and is_summary(output) and file.is_dir())]
