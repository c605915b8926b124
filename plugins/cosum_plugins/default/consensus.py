"""A quote is worth the reviews of its group, if it is one of the group's clearer members."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Importance, Ints, Mask, hookimpl, option
from cosum_plugins.default.groups import NONE, SURE, VERDICTS, groups_of, has_few_reviews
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

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        size, signs = len(candidates), np.sign(candidates.polarity)
        worth, point, lone = np.zeros(size), np.zeros(size, np.int64), np.zeros(size, bool)
        for side in (1, -1) if signs.any() else (0,):
            group, nearness = candidates.derived(groups_of, side)
            rows = np.flatnonzero((group != NONE) & (nearness >= candidates.similarity.same_point))
            if len(rows):
                worth[rows], lone[rows] = _worth(candidates, rows, side)
                point[rows] = 2 * (group[rows] - NONE) + (side > 0)
        return _Scores(worth, point, lone, self.lone_points)


def _worth(candidates: Candidates, rows: Ints, side: int) -> tuple[Floats, Mask]:
    """For each member of a group: the share of the side's reviews that it would speak for, or 0
    if it is not to be quoted; and whether a single review makes its point."""
    groups = candidates.derived(groups_of, side)
    group, nearness = groups.group[rows], groups.nearness[rows]
    is_verdict, group, review = group == VERDICTS, group - VERDICTS, candidates.review[rows]
    passages, own = candidates.passages, candidates.rows[rows]
    first = np.unique(group * (review[-1] + 1) + review, return_index=True)[1]
    support = np.bincount(group[first])[group]
    sure = passages.derived(sureness)[own]
    weight = np.bincount(group[first], sure[first])[group]

    few = has_few_reviews(candidates)
    is_news = (passages.derived(quotability)[own] >= LONE_QUOTE) & (side < 0)
    is_clear = (weight >= LEAST_WEIGHT) | is_news | (few & (weight >= SURE))
    shown = is_clear | (few & ((np.abs(candidates.polarity[rows]) >= 1 / 2) | (side == 0)))
    # What is broken, a bare verdict or doubtful is quoted only where the side has nothing else.
    for wanted in (~passages.derived(is_broken)[own], ~is_verdict, is_clear):
        shown &= wanted | ~(shown & wanted).any()

    merits = merit(candidates, rows, nearness) * shown
    best = np.zeros(group.max() + 1)
    np.maximum.at(best, group, merits)
    merits = (merits / best[group].clip(1e-300)).round(5)
    # The better members stand in for the best, should that be too long for the budget.
    shown &= merits >= 1 / 2
    reviews = np.count_nonzero(np.diff(candidates.review[candidates.on_side(side)])) + 1
    # Merit only breaks ties.
    worth = (support + (merits + weight / support) / 3) / (reviews + 1)
    return worth * shown, (support == 1) & (not few)


@dataclass(frozen=True)
class _Scores:
    worth: Floats
    point: Ints
    lone: Mask
    lone_points: int
    avoids_repeats = are_shares = True

    def scores(self, picks: Sequence[int]) -> Floats:
        said = np.zeros(self.point.max(initial=0) + 1, dtype=bool)
        said[self.point[list(picks)]] = True
        worth: Floats = self.worth * ~said[self.point]
        return worth * ~self.lone if len(picks) >= self.lone_points else worth
