"""Damaged files and files past the limits get one message that names the cause."""

import gzip
import io
import random
import subprocess
import sys
import zipfile

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cosum import ConfigError, InputError
from cosum_plugins.reading import limits
from tests.reading import load, saved, texts
from tests.support import EXAMPLES

CZECH = (EXAMPLES / "recenze.csv").read_bytes()


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


FRAME = pl.read_csv(CZECH)
BAD = {
    "empty.csv": (b"", "empty"),
    "blank.txt": (b"\xef\xbb\xbf \n\n", "empty"),
    "header.csv": (b"id,text\n", "only a header"),
    "header.txt": (b"id,product,text", "only a header"),
    "none.json": (b"[]", "empty"),
    "noise.csv": (random.Random(0).randbytes(5000), "not text"),
    "zeros.txt": (bytes(5000), "not text"),
    "image.csv": (b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(500), "not text"),
    "page.xls": (b"<!DOCTYPE html><table></table>", "web page"),
    "quote.csv": (b'id,text\n1,"Two\nlines"\n2,"The lid', "Line 4 opens a quote"),
    "short.csv": (b"id,text,stars\n1,Good,5\n2,The lid", "Line 3 is cut off"),
    "long.csv": (b"id,text\n1,Good\n2,Bad, slow\n", "Line 3 has 3 fields"),
    "escaped.csv": (b'id,text\n1,Fine\n2,"A \\"mug\\", they say"\n', "Line 3 escapes a quote"),
    "stray.csv": (b'id,text\n1,"A "fine" mug"\n', "Line 2 has a stray quote"),
    "cut.jsonl": (b'{"text": "a"}\n\n{"text": "b"}\n{"text": "c', "Line 4 is cut off"),
    "cut.json": (b'[\n{"text": "a"},\n', "Line 2 is cut off"),
    "bad.jsonl": (b'{"text": "a"}\n{"text": b}\n{"text": "c"}\n', "Line 2 is not valid JSON"),
    "numbers.json": (b"[1, 2]", "Item 1"),
    "letter.csv": (CZECH + "r61,Konvice,5,Dobř".encode()[:-1], "Line 62 is not valid"),
    "mixed.csv": (CZECH + "r61,Konvice,5,Dobře.\n".encode("cp1250"), "Line 62 is not valid"),
    "cut.csv.gz": (gzip.compress(CZECH)[:-30], "gzip file is cut off"),
    "cut.xlsx": (written(FRAME.write_excel)[:-200], "cut off"),
    "cut.parquet": (written(FRAME.write_parquet)[:-200], "cut off"),
}


@pytest.mark.parametrize("name", BAD)
def test_the_message_names_the_file_and_the_cause(name, tmp_path):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        load(saved(tmp_path / name, content))


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_an_unknown_encoding(encoding):
    with pytest.raises(ConfigError, match="Unknown encoding"):
        load(io.BytesIO(b"Good."), encoding=encoding)


PIECES = ["text", "id", "stars", "reviews", "a b.", "é", *',;\t"\n\r{}[]:1 \0', '"text":', '{"']


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join).map(str.encode) | st.binary())
def test_any_bytes_are_read_or_refused(content):
    try:
        reviews = load(io.BytesIO(content))
    except InputError as error:
        assert str(error)
    else:
        counts = reviews.counts
        kept = counts["rows"] - counts["empty"] - counts["duplicates"]
        assert reviews.frame.n_unique(["entity", "id"]) == kept


def nested(depth):
    return '{"text": "Good.", "x": ' + '{"x": ' * (depth - 2) + "{}" + "}" * (depth - 1) + "\n"


@pytest.mark.parametrize("lines", [1, 2])
def test_json_nesting_up_to_the_limit(lines, tmp_path):
    assert len(texts(saved(tmp_path / "a.json", nested(limits.NESTING) * lines))) == lines
    with pytest.raises(InputError, match="nested more than 100 deep"):
        load(saved(tmp_path / "a.json", nested(limits.NESTING + 1) * lines))


def test_brackets_in_a_review_are_not_nesting(tmp_path):
    assert (
        texts(saved(tmp_path / "a.json", ('{"text": "\\"' + "[" * 500 + '"}\n') * 2))[0][0] == '"'
    )


@pytest.mark.parametrize("form", ["{}", "id,text\n1,{}", "id,text\n1,{}\n", '{{"text": "{}"}}'])
def test_a_review_up_to_the_limit(form, tmp_path):
    longest = "word " * (limits.REVIEW_BYTES // 5)
    assert texts(saved(tmp_path / "a", form.format(longest))) == [longest]
    with pytest.raises(InputError, match="longer than 5 MB"):
        load(saved(tmp_path / "a", form.format(longest + "s")))


def exploding_workbook(stream):
    with (
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/sharedStrings.xml", "w") as part,
    ):
        for _ in range(260):
            part.write(bytes(limits.MB))


def far_flung_workbook(stream):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "Good."
    book.save(stream)


def workbook_without_dimensions(stream):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [["text"], *[[]] * 4000, [*[None] * 9999, "Good."]]:
        sheet.append(row)
    book.save(stream)


def repeating_parquet(text, rows):
    frame = pl.select(text=pl.repeat(text, rows))
    return written(lambda stream: frame.write_parquet(stream, row_group_size=rows))


PAST_LIMITS = {
    "reaches cell NTP4002": lambda: written(workbook_without_dimensions),
    "unpacks to more": lambda: repeating_parquet("Good.", 6_000_000),
    "more than 50 times": lambda: repeating_parquet("Good mug. " * 1000, 30_000),
    "unpacks to more than 250 MB": lambda: gzip.compress(b"a" * limits.MB) * 10_000,
    "save it as CSV": lambda: written(exploding_workbook),
    "reaches cell XFD1048576": lambda: written(far_flung_workbook),
    "nested more than": lambda: '{"text": "a"}\n' + nested(500_000),
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize("message", PAST_LIMITS)
def test_refusal_under_a_cap_on_memory_and_cpu(message, tmp_path):
    path = saved(tmp_path / "a", PAST_LIMITS[message]())
    capped = 'ulimit -d 1000000; ulimit -t 20; POLARS_MAX_THREADS=1 exec "$0" -m cosum "$1"'
    command = ["sh", "-c", capped, sys.executable, path]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 1
    assert message in run.stderr


def test_a_fault_at_the_end_of_a_piece_of_json_is_not_taken_for_the_files_end(tmp_path):
    line = '{"text": "The lid leaks."}'
    lines = [f"{line},"] * 3000 + [line, line]
    path = saved(tmp_path / "a.json", "\n".join(["[", *lines, "]"]))
    with pytest.raises(InputError, match="Line 3,003 is not valid JSON at column 1: Expecting ','"):
        load(path)
