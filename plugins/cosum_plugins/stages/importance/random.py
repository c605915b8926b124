"""The baseline that any method has to beat."""

from dataclasses import dataclass

import polars as pl

from cosum import Candidates, FixedScores, Importance, hookimpl, option


@dataclass
class Random:
    """A random score for each wording, the same on every run with the same seed."""

    seed: int = option(0, "Another seed gives another draw.", min=0)

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        # A hash in place of a generator, so that neither row order nor batches matter.
        key = pl.concat_str(pl.lit(str(self.seed)), "entity", "text", separator="\n")
        rows = candidates.passages.frame.select("entity", "text")[candidates.rows]
        return FixedScores(rows.select(key.hash()).to_series().to_numpy() / 2.0**64)
