"""Time every plugin, command, flag and format on some reviews and on ten times as many.

    python tests/benchmarks/scaling.py FILE [--reviews 1500] [--one-entity] [NAME ...]

Prints CPU seconds and their ratio: about 10 is linear. Python is timed in this process, after a
warm-up; a command is a whole process, with its start. A NAME is a plugin's, one of tasks.py, or a
kind of row: plugin, python, command.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import polars as pl
from tasks import TASKS, USES, command_line, run_in_python, write_inputs

import cosum

PASSIVE_STAGES = ("input", "resources", "language", "execution")
NEEDS_SETTINGS = ("seeds", "llm", "codebook")
WARM_UP = 200


def seconds(work, *arguments, **settings):
    start = time.process_time()
    work(*arguments, **settings)
    return time.process_time() - start


def time_plugin(entry, folder):
    if entry.kind == "format":
        return time_use(lambda result: result.render(entry.name), folder)
    reviews = pl.read_parquet(folder / "reviews.parquet")
    return seconds(cosum.summarize, reviews, plugins=[f"{entry.kind}:{entry.name}"], jobs=1)


def time_use(use, folder):
    return seconds(use, run_in_python(TASKS["plain"], folder))


def time_python(task, folder):
    return seconds(run_in_python, task, folder)


def time_command(task, folder):
    before = os.times()
    command = [sys.executable, "-m", "cosum", *command_line(task, folder)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise cosum.CosumError(done.stderr.splitlines()[-1])
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def rows():
    """Each row's kind and name, and what times it in a folder of inputs."""
    for entry in cosum.installed():
        is_timed = entry.kind in cosum.STAGES and entry.kind not in PASSIVE_STAGES
        if is_timed and entry.name not in NEEDS_SETTINGS:
            yield "plugin", f"{entry.kind}:{entry.name}", partial(time_plugin, entry)
    for name, use in USES.items():
        yield "python", name, partial(time_use, use)
    calls = []
    for name, task in TASKS.items():
        if task[:3] not in calls:  # some differ only in their output
            calls.append(task[:3])
            yield "python", name, partial(time_python, task)
        yield "command", name, partial(time_command, task)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", help="JSON Lines with `entity`, `text` and `rating`")
    parser.add_argument("names", nargs="*", help="default: all")
    parser.add_argument("--reviews", type=int, default=1500)
    parser.add_argument("--one-entity", action="store_true")
    arguments = parser.parse_intermixed_args()
    large = pl.read_ndjson(arguments.file, infer_schema_length=None).tail(10 * arguments.reviews)
    if arguments.one_entity:
        large = large.with_columns(entity=pl.lit("all"))
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, name) for name in ("warm-up", "small", "large")]
        for folder, size in zip(folders, (WARM_UP, arguments.reviews, large.height), strict=True):
            folder.mkdir()
            write_inputs(large.head(size), folder)
        print("| Kind | Name | Small | Large | Ratio |\n|---|---|---|---|---|")
        for kind, name, timer in rows():
            if arguments.names and {kind, name.split(":")[-1]}.isdisjoint(arguments.names):
                continue
            try:
                *_, small, big = map(timer, folders[kind == "command" :])
                figures = f"{small:.2f} | {big:.2f} | {big / small:.1f}"
            except cosum.CosumError as error:
                figures = f"| | {error}"
            print(f"| {kind} | {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
