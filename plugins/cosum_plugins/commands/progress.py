"""A progress bar for work that turns out to take a while, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Event, Thread
from typing import BinaryIO

from cosum_plugins.commands.countdown import Countdown
from cosum_plugins.shared.meter import Report, advance, measured

# Quicker commands show nothing, and do not pay for importing what draws the bar.
QUIET_UNTIL = time.monotonic() + 1
REDRAW_SECONDS = 0.2


@contextmanager
def progress(label: str, *, waits: bool = False) -> Iterator[None]:
    """Draw what the block reports to the meter. If it `waits`, only from the first report on."""
    if not sys.stderr.isatty():
        yield
        return
    with _bar(label) as report, measured(report):
        if not waits:
            advance(0)
        yield


def writing(stream: BinaryIO) -> AbstractContextManager[None]:
    """A bar while a file is written. It would spoil what a terminal or a pager shows."""
    return progress("Writing") if stream.seekable() and not stream.isatty() else nullcontext()


@contextmanager
def _bar(label: str) -> Iterator[Report]:
    countdown, over = Countdown(), Event()
    drawing = Thread(target=_draw, args=(label, countdown, over), daemon=True)
    drawing.start()
    try:
        yield lambda share: countdown.mark(time.monotonic(), share)
    finally:
        over.set()
        drawing.join()


def _draw(label: str, countdown: Countdown, over: Event) -> None:
    while not over.wait(REDRAW_SECONDS):
        if countdown.start and time.monotonic() >= QUIET_UNTIL:
            from cosum_plugins.commands.bar import bar  # it imports rich

            with bar(label) as show:
                while not over.is_set():
                    show(countdown.share, countdown.clock(time.monotonic()))
                    over.wait(REDRAW_SECONDS)
