"""A progress bar for work that turns out to take a while, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import timedelta
from math import ceil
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
    while not (start := countdown.start) or time.monotonic() < QUIET_UNTIL:
        if over.wait(REDRAW_SECONDS):
            return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        label,
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        "{task.description}",
        console=Console(stderr=True, soft_wrap=True),  # a note is one line, with a bar or without
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("", total=None, visible=False)
        while not over.wait(REDRAW_SECONDS):
            now, share = time.monotonic(), countdown.share
            clock = _clock(countdown.left(now), now - start.time)
            total = 1 if share else None  # with none, the bar pulses and has no percentage
            bar.update(task, total=total, completed=share, description=clock, visible=True)
            bar.refresh()


def _clock(left: float | None, spent: float) -> str:
    if left is None:
        return f"{timedelta(seconds=int(spent))} so far"
    return f"{timedelta(seconds=max(ceil(left), 1))} left"
