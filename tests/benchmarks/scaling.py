"""Time every stage plugin, and every format, on some reviews and on ten times as many.

    python tests/benchmarks/scaling.py FILE [--reviews 1500] [--one-entity] [NAME ...]

Prints CPU seconds in this process, after a warm-up, and their ratio: about 10 is linear.
"""

import argparse
import time

import polars as pl

import cosum

PASSIVE_STAGES = ("input", "resources", "language", "execution")
NEEDS_SETTINGS = ("seeds", "llm")


def seconds(reviews, entry):
    if entry.kind == "format":
        result = cosum.summarize(reviews, jobs=1)
        start = time.process_time()
        result.render(entry.name)
    else:
        start = time.process_time()
        cosum.summarize(reviews, plugins=[f"{entry.kind}:{entry.name}"], jobs=1)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", help="JSON Lines with `entity` and `text`")
    parser.add_argument("names", nargs="*", help="default: every installed plugin")
    parser.add_argument("--reviews", type=int, default=1500)
    parser.add_argument("--one-entity", action="store_true")
    arguments = parser.parse_intermixed_args()
    large = pl.read_ndjson(arguments.file, infer_schema_length=None).tail(10 * arguments.reviews)
    if arguments.one_entity:
        large = large.with_columns(entity=pl.lit("all"))
    print("| Plugin | Small | Large | Ratio |\n|---|---|---|---|")
    for entry in cosum.installed():
        is_timed = entry.kind in cosum.STAGES and entry.kind not in PASSIVE_STAGES
        if (
            is_timed
            and entry.name not in NEEDS_SETTINGS
            and entry.name in (arguments.names or [entry.name])
        ):
            _, small, big = (
                seconds(large.head(n), entry) for n in (200, arguments.reviews, large.height)
            )
            print(
                f"| {entry.kind}:{entry.name} | {small:.2f} | {big:.2f} | {big / small:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
