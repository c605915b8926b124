"""Hand tasks to an executor a few at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Queue:
    """`count` workers behind an executor. With `joins_in`, this process takes tasks as well."""

    executor: Executor | None = None
    count: int = 0
    joins_in: bool = True

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in task order. The workers begin at once, before any result is asked for."""
        waiting = deque(tasks)
        firsts = [waiting.popleft() for _ in range(min(self.count, len(waiting)))]
        return self._results(deque(map(self._submit, firsts)), waiting)

    def _submit(self, task: Callable[[], T]) -> Future[T]:
        assert self.executor
        return self.executor.submit(task)

    def _results(self, pending: deque[Future[T]], waiting: deque[Callable[[], T]]) -> Iterator[T]:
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
                pending.append(self._submit(task))
            while pending and pending[0].done():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
