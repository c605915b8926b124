"""A quote is worth the reviews of its group, if it is one of the group's clearer members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cosum import Candidates, Floats, Importance, Ints, Mask, Passages, hookimpl, option
from cosum_plugins.default.groups import NONE, SURE, groups_of, has_few_reviews
from cosum_plugins.default.kinds import sureness
from cosum_plugins.default.quotability import is_broken, merit, quotability

# A point is shown if its reviews, each counted by how sure its passage is, come to this.
LEAST_WEIGHT = 1.9
# Or if it is a complaint with a quote as good as this: one reviewer's praise is hardly news.
LONE_QUOTE = 0.25


@dataclass
class Consensus:
    """What many reviews say comes first; what is said already is worth nothing."""

    lone_points: int = option(
        9, "A point that one review alone makes is shown only among a side's first N.", min=0
    )
    many_entities: ClassVar = True

    @hookimpl
    def cosum_prepare(self, passages: Passages) -> dict[str, tuple[Mask]]:
        return {"broken": (is_broken(passages),)}

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        size, signs = len(candidates), np.sign(candidates.polarity)
        worth, point, lone = np.zeros(size), np.zeros(size, np.int64), np.zeros(size, bool)
        has_sides = candidates.total(signs != 0) > 0
        for side in (1, -1) if has_sides.all() else (1, -1, 0):
            group, nearness = candidates.derived(groups_of, side)
            is_member = (group != NONE) & (nearness >= candidates.similarity.same_point)
            if len(rows := np.flatnonzero(is_member & (has_sides == bool(side)))):
                worth[rows], lone[rows] = _worth(candidates, rows, side)
                point[rows] = 3 * (group[rows] - NONE) + side
        return _Scores(worth, point, lone, candidates.entity, self.lone_points)


def _worth(candidates: Candidates, rows: Ints, side: int) -> tuple[Floats, Mask]:
    """For each member of a group: the share of the side's reviews that it would speak for, or 0
    if it is not to be quoted; and whether a single review makes its point."""
    groups = candidates.derived(groups_of, side)
    group, nearness = groups.group[rows], groups.nearness[rows]
    entity, review = candidates.entity[rows], candidates.review[rows]
    passages, own, is_verdict = candidates.passages, candidates.rows[rows], group == entity
    first = np.unique(group * (review[-1] + 1) + review, return_index=True)[1]
    support = np.bincount(group[first])[group]
    sure = passages.derived(sureness)[own]
    weight = np.bincount(group[first], sure[first])[group]

    few = has_few_reviews(candidates)[rows]
    is_news = (passages.derived(quotability)[own] >= LONE_QUOTE) & (side < 0)
    is_clear = (weight >= LEAST_WEIGHT) | is_news | (few & (weight >= SURE))
    shown = is_clear | (few & ((np.abs(candidates.polarity[rows]) >= 1 / 2) | (side == 0)))
    # What is broken, a bare verdict or doubtful is quoted only where the side has nothing else.
    for wanted in (~passages.derived(is_broken)[own], ~is_verdict, is_clear):
        shown &= wanted | (np.bincount(entity, shown & wanted) == 0)[entity]

    merits = merit(candidates, rows, nearness) * shown
    best = np.zeros(group.max() + 1)
    np.maximum.at(best, group, merits)
    merits = (merits / best[group].clip(1e-300)).round(5)
    # The better members stand in for the best, should that be too long for the budget.
    shown &= merits >= 1 / 2
    on_side = np.flatnonzero(candidates.on_side(side))
    opens_review = np.diff(candidates.review[on_side], prepend=-1) > 0
    reviews = np.bincount(candidates.entity[on_side], opens_review)[entity]
    # Merit only breaks ties.
    worth = (support + (merits + weight / support) / 3) / (reviews + 1)
    return worth * shown, (support == 1) & ~few


@dataclass(frozen=True)
class _Scores:
    worth: Floats
    point: Ints
    lone: Mask
    entity: Ints
    lone_points: int
    avoids_repeats = are_shares = True

    def scores(self, picks: Sequence[int]) -> Floats:
        chosen = np.array(picks, dtype=np.int64)
        said = np.zeros(self.point.max(initial=0) + 1, dtype=bool)
        said[self.point[chosen]] = True
        made = np.bincount(self.entity[chosen], minlength=self.entity.max(initial=0) + 1)
        is_late = self.lone & (made >= self.lone_points)[self.entity]
        return np.asarray(self.worth * ~(said.take(self.point) | is_late))
