"""The bar, with a stand-in for a terminal."""

import io
import sys
from threading import Event

import pytest

from cosum.cli import note
from cosum_plugins.commands import progress as module
from cosum_plugins.commands.progress import progress
from cosum_plugins.shared.meter import counted


class Screen(io.StringIO):
    def __init__(self, is_terminal=True, awaited="\0"):
        super().__init__()
        self.is_terminal, self.awaited, self.shown = is_terminal, awaited, Event()

    def isatty(self):
        return self.is_terminal

    def write(self, text):
        if self.awaited in text:
            self.shown.set()
        return super().write(text)


@pytest.fixture(autouse=True)
def at_once(monkeypatch):
    monkeypatch.setattr(module, "QUIET_UNTIL", 0)
    monkeypatch.setattr(module, "REDRAW_SECONDS", 0.01)
    monkeypatch.setenv("TERM", "xterm")


def test_a_terminal_sees_the_share_and_the_time_left(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(awaited="25%"))
    with progress("Summarizing"), counted(8) as advance:
        advance(2)
        assert screen.shown.wait(60)
        screen.shown.clear()
        screen.awaited = "left"
        advance(2)
        assert screen.shown.wait(60)
    assert "Summarizing" in screen.getvalue() and "left" in screen.getvalue()


def test_work_of_unknown_size_shows_the_time_so_far_and_no_share(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(awaited="so far"))
    with progress("Reading"):
        assert screen.shown.wait(60)
    assert "%" not in screen.getvalue() and "left" not in screen.getvalue()


def test_a_note_erases_the_bar_and_stays_whole(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen(awaited="so far"))
    screen.buffer = io.BytesIO()  # where click would write past the bar
    line = "Skipped [bold] 'rows' :smile: and more. " * 5 + "End."
    with progress("Reading"):
        assert screen.shown.wait(60)
        note(line)
    assert f"\r\x1b[2K{line}\n" in screen.getvalue() and sys.stderr is screen


@pytest.mark.parametrize(("is_terminal", "quiet_until"), [(False, 0), (True, float("inf"))])
def test_a_file_and_a_quick_run_get_nothing(monkeypatch, is_terminal, quiet_until):
    monkeypatch.setattr(module, "QUIET_UNTIL", quiet_until)
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal, awaited="Reading"))
    with progress("Reading"):
        assert not screen.shown.wait(0.3)
    assert screen.getvalue() == ""
