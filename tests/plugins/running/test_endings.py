"""A run with workers ends, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import psutil
import pytest

from tests.support import EXAMPLES, run_cosum

SAMPLE = EXAMPLES / "reviews.csv"
STALL = """
    import time
    import cosum

    class Stall:
        @cosum.hookimpl
        def cosum_weight(self, passages):
            print("stalled", flush=True)
            time.sleep(600)
"""


def test_workers_stop_on_a_machine_with_no_pgrep(tmp_path):
    assert any(line.startswith("psutil") and "extra" not in line for line in requires("cosum"))
    ended = run_cosum(SAMPLE, "--jobs", 2, env=os.environ | {"PATH": str(tmp_path)}, timeout=120)
    assert ended.returncode == 0


def test_a_worker_of_the_callers_pool_does_the_work_itself():
    script = """if True:
        import multiprocessing, sys
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            import cosum
            print(pool.apply(cosum.summarize, sys.argv[1:], {"jobs": 2}), end="")
    """
    command = [sys.executable, "-c", script, SAMPLE]
    assert subprocess.check_output(command, encoding="utf-8") == run_cosum(SAMPLE).stdout


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("whole_group", [False, True])
def test_a_signal_leaves_no_worker_semaphore_or_draft(name, whole_group, install, tmp_path):
    install("stall", "[cosum.weighting]\nstall = stall:Stall", {"stall.py": STALL})
    number, folder = getattr(signal, name), tmp_path / "out"
    folder.mkdir()
    flags = ["-p", "stall", "--jobs", "2", "-o", folder / "a.json"]
    with subprocess.Popen(
        [sys.executable, "-m", "cosum", SAMPLE, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline() == "stalled\n"
        assert psutil.Process(process.pid).children()
        (os.killpg if whole_group else os.kill)(process.pid, number)
        # The pipes close only when every child has ended too.
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, list(folder.iterdir())) == (128 + number, [])
    assert errors.splitlines()[1:] == []
    assert list(Path("/dev/shm").glob(f"sem.loky-{process.pid}-*")) == []


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting():
    script = """if True:
        import signal, psutil
        from cosum_plugins.running.processes import processes
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with processes(2, 2) as queue:
            for child in psutil.Process().children():
                child.send_signal(signal.SIGINT)
            assert list(queue.run([int])) == [0]
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")
