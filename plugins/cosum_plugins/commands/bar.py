"""How the progress bar looks."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr

from rich.console import Console
from rich.file_proxy import FileProxy
from rich.progress import BarColumn, Progress, TaskProgressColumn


class _AboveTheBar(FileProxy):
    """click writes past a stream that names no encoding, and so onto the bar's line."""

    encoding = "utf-8"


@contextmanager
def bar(label: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that shows a share and a clock. The bar is erased at the end."""
    console = Console(stderr=True, soft_wrap=True)  # a note stays one line
    line = Progress(
        label,
        BarColumn(),
        TaskProgressColumn(),
        "{task.description}",
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = line.add_task("", total=None, visible=False)

    def show(share: float, clock: str) -> None:
        total = 1 if share else None  # with none, the bar pulses and has no percentage
        line.update(task, total=total, completed=share, description=clock, visible=True)
        line.refresh()

    with redirect_stderr(_AboveTheBar(console, sys.stderr)), line:
        yield show
