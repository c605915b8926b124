"""A Dask cluster that the user has started."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from cosum import ConfigError, CosumError
from cosum_plugins.running.queue import Queue

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 30


@contextmanager
def cluster(address: str) -> Iterator[Queue]:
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
    with client, warnings.catch_warnings():
        # Tasks carry their reviews so that workers need no files. Dask would advise against it.
        warnings.filterwarnings("ignore", "Sending large graph")
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError:
            raise ConfigError(f"The Dask scheduler at {address} has no workers.") from None
        try:
            threads = max(sum(client.nthreads().values()), 1)
            yield Queue(client.get_executor(pure=False), threads, joins_in=False)
        except CosumError:
            raise
        except Exception as error:
            raise CosumError(
                f"The Dask cluster at {address} failed: {type(error).__name__}: {error}. Its "
                "workers need the same versions of cosum and of the chosen plugins."
            ) from error
