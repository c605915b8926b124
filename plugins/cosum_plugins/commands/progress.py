"""A progress bar for work that turns out to take a while, on a terminal only."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

# Quicker commands show nothing, and do not pay for importing what draws the bar.
QUIET_UNTIL = time.monotonic() + 1
REDRAW_SECONDS = 0.2


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount that is done.

    With a `total`, the bar appears after the first call and tells the time left. Without one, it
    tells the time so far.
    """
    amounts: list[float] = [] if total else [0]
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    over = Event()
    drawing = Thread(target=_draw, args=(label, total, amounts, over), daemon=True)
    drawing.start()
    try:
        yield amounts.append
    finally:
        over.set()
        drawing.join()


def _draw(label: str, total: int | None, amounts: list[float], over: Event) -> None:
    while not amounts or time.monotonic() < QUIET_UNTIL:
        if over.wait(REDRAW_SECONDS):
            return
    from rich import progress as bars
    from rich.console import Console

    clock = bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn()
    columns = label, bars.BarColumn(), bars.TaskProgressColumn(), clock, "left" if total else ""
    with bars.Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        speed_estimate_period=float("inf"),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(label, total=total, completed=int(sum(amounts)))
        bar.advance(task, 0)  # so that the next amount already gives a speed
        while not over.wait(REDRAW_SECONDS):
            bar.update(task, completed=sum(amounts), refresh=True)
