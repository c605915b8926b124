"""A wide point can hide a difference: free wine at one hotel, and free coffee at the other."""

import numpy as np
import polars as pl

from cosum import Passages


def cores(cited: pl.DataFrame, passages: Passages) -> pl.DataFrame:
    """For each `point` that has a word of its own: every `passage` of its side with that word.

    It is the point's commonest word among those that occur mostly in it. Which product a passage
    is of plays no part, so the core can be tested like any point.
    """
    cells = passages.counts.tocoo()
    uses = pl.DataFrame(
        {
            "passage": cells.row.astype(np.uint32),
            "term": cells.col,
            "side": np.sign(passages.polarity[cells.row]).astype(np.int8),
        }
    ).with_columns(total=pl.len().over("term", "side"))
    words = (
        cited.select("point", "passage")
        .join(uses, "passage")
        .group_by("point", "term", "side", "total")
        .len()
        .filter(2 * pl.col("len") > pl.col("total"))
        .sort("len", "term", descending=True)
        .unique("point", keep="first")
    )
    return words.join(uses, ["term", "side"]).select("point", "passage").sort("point", "passage")
