"""A pool of processes on this machine."""

import gc
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager

import cosum
from cosum import CosumError
from cosum_plugins.running.queue import Queue

_THREAD_POOLS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def _hold_hangups(held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if held else signal.SIG_UNBLOCK, [signal.SIGHUP])


def _prepare_worker() -> None:
    _hold_hangups(False)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    gc.set_threshold(200_000)
    _ = cosum.Pipeline  # imports the run and its libraries


@contextmanager
def processes(jobs: int | None, worthwhile: int) -> Iterator[Queue]:
    # Unlike multiprocessing, loky neither forks polars' threads nor re-runs the caller's script.
    import loky

    count = (jobs or min(worthwhile, loky.cpu_count())) - 1
    if not count:
        yield Queue()
        return
    single_threaded = dict.fromkeys(_THREAD_POOLS, "1")
    # The processes that track loky's semaphores inherit this, and so outlive a closed terminal.
    _hold_hangups(True)
    try:
        executor = loky.ProcessPoolExecutor(count, initializer=_prepare_worker, env=single_threaded)
        executor.submit(int)  # starts the workers, so they load while the collection is fitted
    finally:
        _hold_hangups(False)
    try:
        yield Queue(executor, count)
    except BrokenExecutor as error:
        raise CosumError(
            "A worker process died, perhaps for lack of memory. Try --jobs 1."
        ) from error
    finally:
        executor.shutdown(wait=False, kill_workers=True)
