"""The chat model's points as themes, counted also in the reviews that it did not read."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from cosum import Candidates, Ints, Passages, hookimpl
from cosum.cli import note
from cosum_llm.counting import spread
from cosum_llm.labels import COLUMN

# Among more reviews than these, what only one says is no point.
FEW_REVIEWS = 12


@dataclass
class LlmPoints:
    """The points that a chat model named. It comes with --preset llm."""

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        if COLUMN not in passages.frame.columns:
            note("llm-points has no points to give: no chat model has read these reviews.")

    @hookimpl
    def cosum_themes(self, candidates: Candidates) -> list[tuple[str, int, Ints]]:
        if COLUMN not in candidates.passages.frame.columns:
            return []
        frame = candidates.passages.frame.select("start", COLUMN)[candidates.rows]
        labels = frame.with_row_index("place").explode(COLUMN).unnest(COLUMN)
        points = (
            labels.filter(pl.col("at") == pl.col("start"))
            .sort("rank", "place")
            .group_by("name", "side", maintain_order=True)
            .agg("place")
        )
        taught = [places.to_numpy().astype(np.int64) for places in points["place"]]
        found = spread(candidates, frame[COLUMN].is_not_null().to_numpy(), taught)
        least = 1 if len(np.unique(candidates.review)) <= FEW_REVIEWS else 2
        return [
            (name, side, places)
            for name, side, places in zip(points["name"], points["side"], found, strict=True)
            if len(np.unique(candidates.review[places])) >= least
        ]
