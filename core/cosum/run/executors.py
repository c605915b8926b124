"""Run the same tasks here, on this machine's cores or on a Dask cluster."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

from cosum.errors import ConfigError, CosumError

T = TypeVar("T")

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 30
# Starting a worker costs about as much as summarizing this much text.
BYTES_TO_PAY_FOR_A_WORKER = 5_000_000
MOST_DEFAULT_JOBS = 4
_THREAD_POOLS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


@dataclass(frozen=True)
class Workers:
    """`count` workers behind an executor. With `joins_in`, this process takes tasks as well."""

    executor: Executor | None = None
    count: int = 0
    joins_in: bool = True

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in task order. Only a few tasks are under way at once, to bound memory."""
        pending: deque[Future[T]] = deque()
        for task in tasks:
            busy = [future for future in pending if not future.done()]
            if len(busy) >= 2 * self.count and self.joins_in:
                pending.append(Future())
                pending[-1].set_result(task())
            elif self.executor:
                if len(busy) >= 2 * self.count:
                    wait(busy, return_when=FIRST_COMPLETED)
                pending.append(self.executor.submit(task))
            while pending and pending[0].done():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def start_workers(jobs: int | None, scheduler: str | None, size: int) -> Iterator[Workers]:
    """With neither `jobs` nor `scheduler`, as many processes as `size` bytes of text pay for."""
    if jobs is not None and jobs < 1:
        raise ConfigError(f"'jobs' must be 1 or more, not {jobs}.")
    worthwhile = min(size // BYTES_TO_PAY_FOR_A_WORKER, MOST_DEFAULT_JOBS)
    if scheduler:
        with _cluster(scheduler) as workers:
            yield workers
    elif (jobs or worthwhile) > 1:
        with _processes(jobs, worthwhile) as workers:
            yield workers
    else:
        yield Workers()


def _prepare_worker() -> None:
    signal(SIGINT, SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(200_000)
    import_module("cosum.run.pipeline")


@contextmanager
def _processes(jobs: int | None, worthwhile: int) -> Iterator[Workers]:
    # Unlike multiprocessing, loky neither forks polars' threads nor re-runs the caller's script.
    import loky

    count = (jobs or min(worthwhile, loky.cpu_count())) - 1
    if not count:
        yield Workers()
        return
    single_threaded = dict.fromkeys(_THREAD_POOLS, "1")
    executor = loky.ProcessPoolExecutor(count, initializer=_prepare_worker, env=single_threaded)
    try:
        executor.submit(int)  # starts the workers, so they load while the collection is fitted
        yield Workers(executor, count)
    except BrokenExecutor as error:
        raise CosumError(
            "A worker process died, perhaps for lack of memory. Try --jobs 1."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise ConfigError(
            "--scheduler needs Dask. In a clone of cosum's repository, run: pip install '.[dask]'"
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConfigError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise ConfigError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            threads = max(sum(client.nthreads().values()), 1)
            yield Workers(client.get_executor(pure=False), threads, joins_in=False)
        except CosumError:
            raise
        except Exception as error:
            raise CosumError(
                f"The Dask cluster at {address} failed: {type(error).__name__}: {error}. Its "
                "workers need the same versions of cosum and of the chosen plugins."
            ) from error
