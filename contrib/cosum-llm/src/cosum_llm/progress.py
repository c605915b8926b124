"""What a terminal shows while the reviews are being read."""

import sys
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TaskProgressColumn

from cosum.cli import note

ERASE_LINE = "\r\x1b[K"


class _Clock(ProgressColumn):
    """In the words of cosum's own bar, which follows this one."""

    def render(self, task: Task) -> str:
        if (left := task.time_remaining) is None:
            return f"{timedelta(seconds=int(task.elapsed or 0))} so far"
        return f"{timedelta(seconds=left)} left"


def progress_bar() -> Progress:
    console = Console(stderr=True)
    # By default the time left goes by the last 30 seconds, and one answer may take longer.
    return Progress(
        "{task.description}",
        BarColumn(),
        TaskProgressColumn(),
        _Clock(),
        console=console,
        speed_estimate_period=float("inf"),
        transient=True,
        redirect_stderr=False,
        disable=not console.is_terminal,
    )


def say(message: str) -> None:
    """A note on a line of its own, though a bar, this one or cosum's, may stand there."""
    if Console(stderr=True).is_terminal:
        sys.stderr.write(ERASE_LINE)
        sys.stderr.flush()
    note(f"llm: {message}")
