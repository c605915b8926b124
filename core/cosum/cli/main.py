"""Choose the command, and turn faults into one message and a status."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from cosum.cli.output import note
from cosum.errors import CosumError
from cosum.plugins.discovery import find, installed

MAIN_COMMAND = "summarize"
INTERRUPTED = 130
PIPE_CLOSED = 141


def run(arguments: Sequence[str]) -> int:
    """Run a command line and give its exit status."""
    rest = list(arguments)
    try:
        named = rest and any(entry.name == rest[0] for entry in installed("command"))
        command: click.Command = find(rest[0] if named else MAIN_COMMAND, "command").load()
        name = f"cosum {rest.pop(0)}" if named else "cosum"
        with command.make_context(name, rest) as context:
            command.invoke(context)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except CosumError as error:
        if os.environ.get("COSUM_TRACEBACK"):
            raise
        note(f"Error: {error}")
        return 1
    except MemoryError:
        note("Error: Out of memory. Try --jobs 1, or split the input.")
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output again on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        note(f"Error: {error}")
        return 1
    return 0


def main() -> NoReturn:
    # cosum parallelises over batches; a BLAS thread pool would only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting garbage during the imports and at the exit would find none.
    gc.set_threshold(200_000)
    # Exiting by an exception stops the workers and removes a draft. nohup's choice stands.
    for stop in (s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    status = run(sys.argv[1:])
    gc.freeze()
    sys.exit(status)
