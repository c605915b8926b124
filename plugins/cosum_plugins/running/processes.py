"""A pool of processes on this machine."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar

import cosum
from cosum import CosumError
from cosum_plugins.running.queue import Queue

T = TypeVar("T")
_THREAD_POOLS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def _hold_signals() -> None:
    """New processes inherit this.

    So those that track loky's semaphores outlive a closed terminal, and a worker that is still
    starting prints no traceback on Ctrl-C.
    """
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
        resource_tracker.ensure_running()  # its start lets SIGINT through, so it comes first
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _release_signals() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGHUP, signal.SIGINT])


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    _release_signals()
    gc.set_threshold(200_000)
    _ = cosum.Pipeline  # imports the run and its libraries


class _Pool(Executor):
    """Starts its workers when it has none. Stopped, they leave their memory to the caller."""

    def __init__(self, start: Callable[[], Any]) -> None:
        self._start = start
        self._running: Any = None

    def submit(self, task: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            _hold_signals()
            self._running = self._running or self._start()
            future: Future[T] = self._running.submit(task, *args, **kwargs)
            return future
        finally:
            _release_signals()

    def stop(self) -> None:
        if self._running:
            self._running.shutdown(wait=False, kill_workers=True)
        self._running = None


@contextmanager
def processes(jobs: int | None, worthwhile: int) -> Iterator[Queue]:
    # Unlike multiprocessing, loky neither forks polars' threads nor re-runs the caller's script.
    import loky

    count = (jobs or min(worthwhile, loky.cpu_count())) - 1
    if not count:
        yield Queue()
        return
    single_threaded = dict.fromkeys(_THREAD_POOLS, "1")
    start = partial(loky.ProcessPoolExecutor, initializer=_prepare_worker, env=single_threaded)
    pool = _Pool(partial(start, count))
    try:
        pool.submit(int)  # starts the workers, so they load while the languages are found
        yield Queue(pool, count, rest=pool.stop)
    except BrokenExecutor as error:
        raise CosumError(
            "A worker process died, perhaps for lack of memory. Try --jobs 1."
        ) from error
    finally:
        pool.stop()
