"""The time left, from when each share of the work was done."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import NamedTuple

# Workers finish in bursts, so a pace is measured over no less than this.
SHORTEST_SECONDS = 0.5
# A first share this large outweighs whatever had to be done before it.
TELLING_SHARE = 0.1
# An estimate that is overdue by more was wrong, and is withdrawn.
OVERDUE_SECONDS = 2


class Mark(NamedTuple):
    time: float
    share: float


@dataclass
class Countdown:
    """The time up to the `first` share holds imports, fitting or a pipe's wait, and is no guide.

    Work that knows when that is over says so by a share of 0.
    """

    start: Mark | None = None
    first: Mark | None = None
    last: Mark | None = None

    def mark(self, time: float, share: float) -> None:
        if self.start and not (share or self.last):
            self.first = Mark(time, 0)
        self.start = self.start or Mark(time, 0)
        if share > self.share:
            self.last = Mark(time, share)
            self.first = self.first or self.last

    @property
    def share(self) -> float:
        return self.last.share if self.last else 0

    def left(self, now: float) -> float | None:
        """In seconds. None while there is nothing to go by."""
        start, first, last = self.start, self.first, self.last
        if not (start and first and last):
            return None
        if last.time - first.time >= SHORTEST_SECONDS:
            start = first
        elif last.share < TELLING_SHARE:
            return None
        pace = (last.time - start.time) / (last.share - start.share)
        left = pace * (1 - last.share) - (now - last.time)
        return max(left, 0) if left > -OVERDUE_SECONDS else None

    def clock(self, now: float) -> str:
        if (left := self.left(now)) is not None:
            return f"{timedelta(seconds=max(ceil(left), 1))} left"
        return f"{timedelta(seconds=int(now - self.start.time) if self.start else 0)} so far"
