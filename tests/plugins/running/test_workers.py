"""Small batches stand in for a large file: batch sizes are settled in this process."""

import importlib.util
import json
import os
import signal
import socket
import subprocess
import sys
import time

import numpy as np
import polars as pl
import pytest
from dask import config as dask_config

import cosum
from cosum.run import batches
from tests.support import EXAMPLES


@pytest.fixture
def reviews(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 3000)
    monkeypatch.setattr(batches, "SAMPLE_BYTES", 8000)
    sample = pl.read_csv(EXAMPLES / "reviews.csv")
    return pl.concat(sample.with_columns(pl.col("product") + str(copy)) for copy in range(3))


def as_json(reviews, **settings):
    return cosum.summarize(reviews, **settings).render("json")


@pytest.mark.parametrize("preset", ["default", "thesis"])
def test_processes_give_the_same_bytes(reviews, preset):
    assert as_json(reviews, preset=preset, jobs=2) == as_json(reviews, preset=preset, jobs=1)


def test_batches_hold_whole_entities_and_row_order_is_of_no_account(reviews):
    def points(frame):
        return sorted(cosum.summarize(frame).to_frame().select("entity", "text", "support").rows())

    assert (
        len(batches.split_batches(batches.canonical_order(cosum.Pipeline().load(reviews).frame)))
        > 4
    )
    assert points(reviews.sample(fraction=1, shuffle=True, seed=1)) == points(reviews)


def test_a_plugin_that_learns_how_to_cut_is_fitted_for_every_batch(reviews):
    class Marks:
        mark = ""

        @cosum.hookimpl
        def cosum_fit(self):
            self.mark = " #"

        @cosum.hookimpl
        def cosum_clean(self, texts):
            return texts + self.mark

    quotes = cosum.summarize(reviews, plugins=[Marks()]).to_frame()
    assert set(quotes["entity"]) == set(reviews["product"])
    assert quotes["text"].str.ends_with(" #").all()


def test_a_workers_fault_names_the_plugin(reviews):
    class Faulty:
        @cosum.hookimpl
        def cosum_polarity(self, passages):
            return np.full(len(passages), np.nan)

    with pytest.raises(cosum.PluginError, match="'faulty'"):
        cosum.summarize(reviews, plugins=[Faulty()], jobs=2)


def test_an_unreachable_scheduler_is_reported(reviews, monkeypatch):
    monkeypatch.setattr("cosum_plugins.running.cluster.CONNECT_SECONDS", 1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(cosum.ConfigError, match="Cannot reach a Dask scheduler"):
            cosum.summarize(reviews, scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


THIRD_PARTY = """
    import os, signal
    from pathlib import Path
    import cosum

    class Fatal:
        "Short quotes. The first worker to get here dies."

        @cosum.hookimpl
        def cosum_importance(self, candidates):
            if marker := os.environ.get("DIE_ONCE"):
                try:
                    Path(marker).touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)
                except FileExistsError:
                    pass
            return cosum.FixedScores(1 / candidates.words)
"""


def test_a_cluster_gives_the_same_bytes_though_a_worker_dies(
    reviews, install, tmp_path, monkeypatch, recwarn
):
    install("fatal", "[cosum.importance]\nfatal = fatal:Fatal", {"fatal.py": THIRD_PARTY})
    monkeypatch.syspath_prepend(tmp_path / "site")
    plugin = importlib.import_module("fatal").Fatal()
    marker, found = tmp_path / "died", tmp_path / "scheduler.json"
    dask = [sys.executable, "-m", "dask"]
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        str(found),
    ]
    worker = [*dask, "worker", *local, "--nthreads", "1", "--no-nanny"]
    options = {
        "env": os.environ | {"DIE_ONCE": str(marker)},
        "cwd": tmp_path,
        "stderr": subprocess.DEVNULL,
    }
    commands = [[*dask, "scheduler", *local, "--port", "0"], worker, worker]
    processes = [subprocess.Popen(command, **options) for command in commands]
    try:
        while not (found.exists() and found.read_text().strip().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(found.read_text())["address"]
        with dask_config.set({"distributed.admin.large-graph-warning-threshold": "1 kB"}):
            on_cluster = as_json(reviews, plugins=[plugin], scheduler=address)
        assert not [warning for warning in recwarn if "large graph" in str(warning.message)]
        assert -signal.SIGKILL in [process.poll() for process in processes]
    finally:
        for process in processes:
            process.kill()
            process.wait()
    assert on_cluster == as_json(reviews, plugins=[plugin], jobs=1)
