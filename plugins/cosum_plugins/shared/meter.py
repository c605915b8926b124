"""Long work tells how far it is, to whoever listens. Mostly nobody does, and it costs nothing.

A share is always of the work at hand, which is the innermost `part`. So a function can report from
0 to 1 without knowing who called it. Where unlike steps follow one another, their shares are those
of the time that they took on a large input.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
Report = Callable[[float], object]
# A part takes microseconds, which a loop of many small turns would feel.
MOST_PARTS = 500


@dataclass
class _Work:
    report: Report
    taken: float = 0.0
    is_over: bool = False

    def take(self, share: float = 1.0) -> Report:
        """Set aside the next `share`, or what is left. Gives the way to report on it alone."""
        start = self.taken
        end = self.taken = min(start + share, 1.0)
        return lambda done: self.report(min(start + done * (end - start), end))


_WORK: ContextVar[_Work | None] = ContextVar("work", default=None)


@contextmanager
def _at_hand(work: _Work | None) -> Iterator[None]:
    outer = _WORK.get()
    _WORK.set(work)
    try:
        yield
    finally:
        if work:
            work.is_over = True
        # A traceback can keep a tracked loop open until long after the work around it.
        if not (outer and outer.is_over):
            _WORK.set(outer)


@contextmanager
def measured(report: Report) -> Iterator[None]:
    """`report` is called with the share of the block that is done so far."""
    with _at_hand(_Work(report)):
        yield
    report(1.0)


def muted() -> AbstractContextManager[None]:
    """For a call to plugins, of which any might take its own work for the whole."""
    return _at_hand(None)


@contextmanager
def part(share: float = 1.0) -> Iterator[None]:
    """The block is the next `share` of the work; by default, the rest."""
    if (work := _WORK.get()) is None:
        yield
        return
    before = work.taken
    try:
        with measured(work.take(share)):
            yield
    except Exception:
        work.taken = before  # the caller may try another way
        raise


def advance(share: float) -> None:
    """A further `share` of the work is done. 0 at the outset starts the timing."""
    if work := _WORK.get():
        work.take(share)(1.0)


def counter(total: float) -> Report:
    """The rest of the work comes to `total`. Gives a function to call with each amount done."""
    report, done = work.take() if (work := _WORK.get()) else None, 0.0

    def count(amount: float) -> None:
        nonlocal done
        done += amount
        if report:
            report(done / (total or 1))

    return count


@contextmanager
def counted(total: float) -> Iterator[Report]:
    """A `counter` for a block in which nothing else is heard."""
    count = counter(total)
    with muted():
        yield count


def tracked(items: Iterable[T], sizes: int | Sequence[float]) -> Iterable[T]:
    """The rest of the work is a loop. `sizes` has each turn's size, or is their number."""
    if (work := _WORK.get()) is None:
        return items
    if isinstance(sizes, int) and sizes > MOST_PARTS:
        return _in_strides(items, sizes)
    return _in_parts(items, [1] * sizes if isinstance(sizes, int) else sizes, 1 - work.taken)


def _in_strides(items: Iterable[T], total: int) -> Iterator[T]:
    stride = total // MOST_PARTS
    with counted(total) as count:
        for number, item in enumerate(items, 1):
            yield item
            if not number % stride:
                count(stride)


def _in_parts(items: Iterable[T], sizes: Sequence[float], rest: float) -> Iterator[T]:
    unit = rest / (sum(sizes) or 1)
    for item, size in zip(items, sizes, strict=True):
        with part(size * unit):
            yield item
