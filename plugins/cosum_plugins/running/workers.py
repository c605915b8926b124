"""The default execution stage."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from multiprocessing import current_process
from typing import Any

from cosum import ConfigError, hookimpl
from cosum_plugins.running.cluster import cluster
from cosum_plugins.running.processes import processes
from cosum_plugins.running.queue import Queue

# Starting a worker costs about as much as summarizing this much text.
BYTES_TO_PAY_FOR_A_WORKER = 5_000_000
MOST_DEFAULT_JOBS = 4


@dataclass
class Workers:
    """The cluster of --scheduler, the processes of --jobs, or as many as the text pays for."""

    @hookimpl
    def cosum_workers(
        self, jobs: int | None, scheduler: str | None, size: int
    ) -> AbstractContextManager[Callable[..., Any]]:
        if jobs is not None and jobs < 1:
            raise ConfigError(f"'jobs' must be 1 or more, not {jobs}.")
        worthwhile = min(size // BYTES_TO_PAY_FOR_A_WORKER, MOST_DEFAULT_JOBS)
        if scheduler:
            return _running(cluster(scheduler))
        # A daemon, such as a worker of the caller's own pool, may have no children.
        if (jobs or worthwhile) > 1 and not current_process().daemon:
            return _running(processes(jobs, worthwhile))
        return nullcontext(Queue().run)


@contextmanager
def _running(place: AbstractContextManager[Queue]) -> Iterator[Callable[..., Any]]:
    with place as queue:
        yield queue.run
