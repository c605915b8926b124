"""Hand tasks to an executor a few at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Queue:
    """`count` workers behind an executor. With `joins_in`, this process takes tasks as well.

    `rest` is called whenever the last of all the tasks given so far is done.
    """

    executor: Executor = field(default_factory=Executor)
    count: int = 0
    joins_in: bool = True
    rest: Callable[[], None] = lambda: None
    _unfinished: int = 0

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in task order. The workers begin at once, before any result is asked for."""
        waiting = deque(tasks)
        self._unfinished += len(waiting)
        firsts = [waiting.popleft() for _ in range(min(self.count, len(waiting)))]
        return map(self._result, self._futures(deque(map(self.executor.submit, firsts)), waiting))

    def _futures(
        self, pending: deque[Future[T]], waiting: deque[Callable[[], T]]
    ) -> Iterator[Future[T]]:
        """Only a few tasks are under way at once, to bound memory."""
        while waiting:
            task, busy = waiting.popleft(), [future for future in pending if not future.done()]
            # A worker has its next task ready, but not at the end, where this process would idle.
            room = min(2 * self.count, max(len(waiting) - 1, self.count))
            if len(busy) >= room and self.joins_in:
                pending.append(Future())
                pending[-1].set_result(task())
            else:
                if len(busy) >= 2 * self.count:
                    wait(busy, return_when=FIRST_COMPLETED)
                pending.append(self.executor.submit(task))
            while pending and pending[0].done():
                yield pending.popleft()
        while pending:
            yield pending.popleft()

    def _result(self, future: Future[T]) -> T:
        result = future.result()
        self._unfinished -= 1
        if not self._unfinished:
            self.rest()
        return result
