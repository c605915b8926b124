"""How often `--by week` marks a change when the weeks are dealt at random.

    python tests/benchmarks/false_alarms.py REVIEWS [DEALS]

The reviews are summarized once, as widely as with a period; only the weeks are dealt again.
"""

import sys

import numpy as np
import polars as pl

import cosum
from cosum_plugins.analysis.breakdown import changes
from cosum_plugins.analysis.figures import Figures
from cosum_plugins.shared.frames import citations, points_of, reviews_of

WEEKS = 6


def main(path, deals=20):
    result = cosum.summarize(path, sentences=Figures().search, jobs=1)
    points, reviews = points_of(result), reviews_of(result)
    cited = citations(points, reviews)
    whole, alone = [], []
    for seed in range(int(deals)):
        is_latest = np.random.default_rng(seed).integers(WEEKS, size=result.counts["rows"]) == 0
        latest = pl.lit(pl.Series(is_latest)).gather("review")
        dealt = cited.with_columns(latest=latest), reviews.with_columns(latest=latest)
        whole.append(changes(points, *dealt).height > 0)
        alone += [changes(own, *dealt).height > 0 for own in points.partition_by("entity")]
    print(f"{reviews.height:,} reviews, {points.height:,} points")
    print(f"Runs that mark anything: {sum(whole)} of {len(whole)}")
    print(f"With each product as a run of its own: {sum(alone)} of {len(alone)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
