"""Bad input and interrupted runs, through the command line."""

import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cosum import installed
from cosum.cli import open_output
from cosum.cli.main import run
from tests.reading import saved
from tests.support import EXAMPLES, run_cosum

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")
SAMPLE = EXAMPLES / "reviews.csv"
COSUM = [sys.executable, "-m", "cosum"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (b"id,text\n", "only a header"),
        (random.Random(0).randbytes(3000), "not text"),
        (b'id,text\n1,Fine.\n2,"The lid', "Line 3"),
        (b'{"text": "Fine."}\n{"text": "The lid', "Line 2"),
    ],
    ids=["missing", "empty", "header", "binary", "cut CSV", "cut JSON"],
)
def test_a_bad_file_is_one_message_and_leaves_the_output_alone(content, cause, tmp_path, capsys):
    source, output = tmp_path / "in.csv", saved(tmp_path / "out" / "old.json", "kept")
    if content is not None:
        saved(source, content)
    assert run([str(source), "-o", str(output)]) == 1
    printed = capsys.readouterr()
    [message] = printed.err.splitlines()
    assert message.startswith(f"Error: {source}: ") and cause in message and not printed.out
    assert [path.read_text() for path in output.parent.iterdir()] == ["kept"]


def test_empty_standard_input():
    failed = run_cosum(input="")
    assert (failed.returncode, failed.stderr.count("\n")) == (1, 1)
    assert failed.stderr.startswith("Error: Standard input: There are no reviews")


def test_an_entity_with_nothing_to_say_spoils_no_other(tmp_path, capsys):
    source = saved(tmp_path / "a.csv", "product,text\nA,\nB,...\nC,The lid is terrible.\n")
    assert run([str(source), "--format", "json"]) == 0
    entities = json.loads(capsys.readouterr().out)["entities"]
    quotes = [[p["text"] for s in e["sections"] for p in s["points"]] for e in entities]
    assert quotes == [[], [], ["The lid is terrible."]]


def test_output_appears_only_when_whole(tmp_path):
    path = saved(tmp_path / "out.txt", "old")
    with open_output(path) as stream:
        stream.write(b"new")
        stream.flush()
        assert path.read_text() == "old"
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


@posix
@pytest.mark.parametrize("route", ["same", "symlink", "hard link", "folder"])
def test_an_input_is_never_overwritten(route, tmp_path, capsys):
    source = saved(tmp_path / "in" / "a.txt", "The lid is terrible.")
    output = tmp_path / "link.txt" if "link" in route else source
    if "link" in route:
        (output.symlink_to if route == "symlink" else output.hardlink_to)(source)
    assert run([str(source.parent if route == "folder" else source), "-o", str(output)]) == 1
    assert "it is an input" in capsys.readouterr().err
    assert source.read_text() == "The lid is terrible."


@posix
def test_a_file_that_an_input_folder_links_to_is_not_overwritten(tmp_path):
    source = saved(tmp_path / "a.txt", "The lid is terrible.")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "mug.txt").symlink_to(source)
    assert run([str(tmp_path / "in"), "-o", str(source)]) == 1
    assert source.read_text() == "The lid is terrible."


def test_redirected_standard_input_is_not_overwritten(tmp_path):
    source = saved(tmp_path / "a.txt", "The lid is terrible.")
    with source.open() as stream:
        assert "it is an input" in run_cosum("-o", source, stdin=stream).stderr
    assert source.read_text() == "The lid is terrible."


def test_an_unwritable_output(tmp_path, capsys):
    assert run([str(SAMPLE), "-o", str(tmp_path / "missing" / "a.json")]) == 1
    assert capsys.readouterr().err.startswith("Error: Cannot write")


@posix
def test_a_loop_of_links_as_the_output(tmp_path, capsys):
    (loop := tmp_path / "a.json").symlink_to(tmp_path / "a.json")
    assert run([str(SAMPLE), "-o", str(loop)]) == 1
    assert capsys.readouterr().err.startswith(f"Error: Cannot write {loop}: Too many levels")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", [entry.name for entry in installed("format")])
@pytest.mark.parametrize("flags", [["-o", "/dev/full"], []], ids=["-o", "redirected"])
def test_a_full_disk_is_not_the_formats_fault(name, flags):
    with Path("/dev/full").open("wb") as full:
        command = [*COSUM, SAMPLE, "--format", name, *flags]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    *_, message = ended.stderr.splitlines()
    assert ended.returncode == 1 and "No space left on device" in message, ended.stderr
    assert message.startswith("Error: ") and "plugin" not in message


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_naming_standard_output_keeps_what_it_appends_to(name, tmp_path):
    log = saved(tmp_path / "log", "earlier\n")
    with log.open("ab") as stream:
        subprocess.run([*COSUM, SAMPLE, "-o", name], stdout=stream, check=True)
    assert log.read_text("utf-8") == "earlier\n" + run_cosum(SAMPLE).stdout


@posix
@pytest.mark.parametrize("name", ["text", "json"])
def test_a_closed_pipe_ends_quietly(name):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COSUM, EXAMPLES / "reviews.txt", "--format", name]
    ended = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (ended.returncode, ended.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_quietly_and_leaves_no_file(tmp_path):
    with subprocess.Popen(
        [*COSUM, "-o", tmp_path / "out.json"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # More than a pipe holds, so this returns only once cosum is reading.
        process.stdin.write(b"The lid leaks.\n" * 100_000)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (130, b"", [])


@pytest.mark.parametrize("name", ["text", "json"])
def test_an_ascii_locale_changes_nothing(name, tmp_path, capsys):
    source = saved(tmp_path / "čaj.csv", "hodnocení,text\n1,Příšerná konvice.\n5,Skvělé víko.\n")
    arguments = [str(source), "--format", name, "--rating-column", "hodnocení"]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ended = run_cosum(*arguments, env=os.environ | ascii_only)
    assert run(arguments) == ended.returncode == 0
    assert (ended.stdout, ended.stderr) == tuple(capsys.readouterr())
    assert "čaj" in ended.stdout and "Příšerná konvice." in ended.stdout


@pytest.mark.parametrize("name", ["text", "json"])
def test_reviews_cannot_drive_the_terminal(name, tmp_path, capsys):
    controls = "\x1b[2J\x1b]0;title\x07\x9b31m\x08"
    record = {
        f"product{controls[0]}": f"Mug{controls}",
        "text": f"The [bold]lid[/red] is terrible {controls} and awful.",
    }
    assert run([str(saved(tmp_path / "a.json", json.dumps([record]))), "--format", name]) == 0
    printed = capsys.readouterr()
    assert not set("\x1b\x07\x9b\x08") & set(printed.out + printed.err)
    assert "[bold]lid[/red]" in printed.out
