"""The chat model's points as a section's quotes and evidence, within the budget like any others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Budget, Candidates, Floats, Ints, Passages, hookimpl
from cosum.cli import note
from cosum_llm import labels
from cosum_llm.counting import spread

# Among more reviews than these, what only one says is no point.
FEW_REVIEWS = 12
# A longer quote crowds other points out: it falls a place for every few words beyond these.
QUOTE_WORDS, WORDS_TO_A_PLACE = 10, 3


@dataclass
class LlmPoints:
    """The points that a chat model named, most supported first. It comes with --preset llm."""

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        if len(passages) and labels.COLUMN not in passages.frame.columns:
            note(
                "llm-points has no points to give: only a summary or a tagging with the analysis "
                "'llm' has a chat model read the reviews."
            )

    @hookimpl
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> Sequence[int]:
        scores, point_of = np.full(len(candidates), -np.inf), np.full(len(candidates), -1)
        for turn, point in enumerate(candidates.derived(_counted)):
            if side in (0, point.side):
                # If a point's best quote does not fit, its next best comes before the next point.
                scores[point.quotes] = -turn - np.linspace(0, 0.5, len(point.quotes))
                point_of[point.quotes] = turn
        scores[candidates.polarity * side < 0] = -np.inf

        def score(picks: list[int]) -> Floats:
            return np.where(np.isin(point_of, point_of[picks]), -np.inf, scores)

        return budget.fill(candidates, score)


@dataclass
class LlmCounts:
    """What a chat model put under a quote's point, and the unread passages that are like that."""

    @hookimpl
    def cosum_evidence(self, candidates: Candidates, picks: Sequence[int]) -> Ints:
        backing = np.full(len(candidates), -1)
        for point in candidates.derived(_counted):
            for place in np.flatnonzero(np.isin(picks, point.quotes)):
                backing[point.members] = place
        return backing


class _Counted(NamedTuple):
    support: int
    side: int
    quotes: Ints
    members: Ints


def _counted(candidates: Candidates) -> list[_Counted]:
    """The points of both sides, most supported first, each with its best quotes first."""
    frame = candidates.passages.frame
    if labels.COLUMN not in frame.columns:
        return []
    points = _taught(candidates)
    taught = [places.to_numpy() for places in points["place"]]
    is_read = frame[labels.COLUMN].is_not_null().to_numpy()[candidates.rows]
    least = 1 if len(np.unique(candidates.review)) <= FEW_REVIEWS else 2
    found = spread(candidates, is_read, taught)
    counted = []
    for point, members in zip(points.iter_rows(named=True), found, strict=True):
        support = len(np.unique(candidates.review[members]))
        if support >= least and point["is_free"]:
            quotes = _best_first(candidates, np.array(point["quotes"], dtype=np.int64))
            counted.append(_Counted(support, point["sign"], quotes, members))
    return sorted(counted, key=lambda point: -point.support)


def _taught(candidates: Candidates) -> pl.DataFrame:
    """A row for each point, with the `place`s of its read passages, the clearest first.

    The user's themes take their passages before this sees any. A point that lost most of its
    own to them is one of those themes, and what is left of it would be a repeat.
    """
    passages = candidates.passages
    entity = passages.frame["entity"].item(int(candidates.rows[0]))
    places = pl.DataFrame({"row": candidates.rows, "place": np.arange(len(candidates))})
    own = passages.derived(labels.of_batch).filter(entity=entity).cast({"row": pl.Int64})
    own = own.join(places, "row", "left").sort("rank", "row", "sign")
    # Beside a theme, bare verdicts are left out too, though no theme took them.
    own = own.with_columns(is_reason=~passages.marks["verdict"][own["row"].to_numpy()])
    place = pl.col("place")
    points = own.group_by("name", "sign", maintain_order=True).agg(
        place.drop_nulls(),
        quotes=place.filter("quotable").drop_nulls(),
        is_free=(2 * place.count() >= pl.sum("is_reason")) | (candidates.aspect is not None),
    )
    return points.filter(place.list.len() > 0)


def _best_first(candidates: Candidates, clearest_first: Ints) -> Ints:
    excess = np.maximum(candidates.words[clearest_first] - QUOTE_WORDS, 0)
    places = np.arange(len(excess)) + excess / WORDS_TO_A_PLACE
    return clearest_first[np.argsort(places, kind="stable")]
