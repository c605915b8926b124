"""Time whole processes side by side, with their peak memory.

    python tests/benchmarks/speed.py FILE ... --run 'cosum {} --format json' --run 'PEER {}'

Each command runs on each FILE, which takes the place of {}; the commands take turns. Prints the
best wall time of --repeat runs and the peak memory of the process with all its children. With
--copies N, a JSON Lines file is first grown to N shuffled copies under new entity names; with
--one-entity, all its reviews are given to one product; with --singles N, the first N are each a
product; with --weeks N, each gets a random `date` in N weeks. {out} is a folder for what a command
writes: 'cosum tag {} -o {out}/tags.csv'.
"""

import argparse
import shlex
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl
import psutil

SAMPLING_SECONDS = 0.25
A_MONDAY = np.datetime64("2024-09-02")


def memory_of(pid):
    """Proportional set sizes, so that libraries which workers share count once."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for member in (process, *process.children(recursive=True)):
            memory = member.memory_full_info()
            total += getattr(memory, "pss", memory.rss)
    return total


def measure(command, watch_memory):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        while watch_memory and process.poll() is None:
            peak = max(peak, memory_of(process.pid))
            time.sleep(SAMPLING_SECONDS)
        if process.wait():
            errors.seek(0)
            raise SystemExit(f"{shlex.join(command)} failed:\n{errors.read().decode()}")
        return time.perf_counter() - start, peak


def with_dates(reviews, weeks):
    days = np.random.default_rng(0).integers(7 * weeks, size=reviews.height)
    return reviews.with_columns(date=pl.Series(A_MONDAY + days))


def reshaped(file, arguments, folder):
    copies, one_entity, weeks = arguments.copies, arguments.one_entity, arguments.weeks
    if copies == 1 and not (one_entity or weeks or arguments.singles):
        return file
    reviews = pl.read_ndjson(file, infer_schema_length=None)
    grown = pl.concat(reviews.with_columns(pl.col("entity", "id") + f"-{n}") for n in range(copies))
    if one_entity:
        grown = grown.with_columns(entity=pl.lit("all"))
    if arguments.singles:
        grown = grown.head(arguments.singles).with_columns(entity=pl.int_range(pl.len()))
    if weeks:
        grown = with_dates(grown, weeks)
    grown.sample(fraction=1, shuffle=True, seed=0).write_ndjson(folder / "reviews.jsonl")
    return folder / "reviews.jsonl"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--run", action="append", required=True, metavar="COMMAND")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--one-entity", action="store_true")
    parser.add_argument("--singles", type=int, default=0)
    parser.add_argument("--weeks", type=int, default=0)
    parser.add_argument(
        "--memory", action="store_true", help="one more run, watched: that slows it"
    )
    arguments = parser.parse_args()
    print("| File | Command | Seconds | Peak MB |\n|---|---|---|---|")
    for file in arguments.files:
        with tempfile.TemporaryDirectory() as folder:
            path = reshaped(file, arguments, Path(folder))
            commands = [
                [w.replace("{}", str(path)).replace("{out}", folder) for w in shlex.split(run)]
                for run in arguments.run
            ]
            rounds = [[measure(c, False)[0] for c in commands] for _ in range(arguments.repeat)]
            for run, command, times in zip(
                arguments.run, commands, zip(*rounds, strict=True), strict=True
            ):
                peak = f"{measure(command, True)[1] / 1e6:,.0f}" if arguments.memory else ""
                print(
                    f"| {file.parent.name}/{file.name} | `{run}` | {min(times):.2f} | {peak} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
