"""Group the passages of one side that say the same thing."""

from typing import NamedTuple

import numpy as np

from cosum import Candidates, Floats, Ints, Mask
from cosum_plugins.default.kinds import sureness
from cosum_plugins.default.linkage import average_linkage

# Groups are found among the seeds: passages that are this surely a specific opinion of their side.
SURE = 0.7
# There are never more seeds than this, so the cost stays linear. All passages are then counted.
MOST_SEEDS = 1500
# Two members are less near to each other than to their centre, so groups join at this share of
# the similarity's `same_point`.
JOIN = 0.66
# With so few reviews little can recur, and every opinion is worth hearing.
FEW_REVIEWS = 12
NONE, VERDICTS = -2, -1


class Groups(NamedTuple):
    """For each candidate: the group whose centre it is nearest to, and its cosine with that.

    The side's bare verdicts are the group VERDICTS. The other candidates are in NONE.
    """

    group: Ints
    nearness: Floats


def has_few_reviews(candidates: Candidates) -> bool:
    return int(candidates.review[-1] - candidates.review[0]) < FEW_REVIEWS


def groups_of(candidates: Candidates, side: int) -> Groups:
    """`side` is the sign of the passages' polarity."""
    on_side = np.sign(candidates.polarity) == side
    verdict = on_side & candidates.passages.marks["verdict"][candidates.rows]
    groups = Groups(np.where(verdict, VERDICTS, NONE), verdict.astype(np.float64))
    rows = np.flatnonzero(on_side & ~verdict)
    is_sure = candidates.passages.derived(sureness)[candidates.rows[rows]] >= SURE
    if not is_sure.any():  # then those have to do that are as likely as not on this side
        is_sure = np.abs(candidates.polarity[rows]) >= 1 / 2
    if not (is_sure := is_sure | has_few_reviews(candidates)).any():
        return groups
    is_seed = _even_sample(is_sure)
    seeds, rows = rows[is_seed], np.concatenate([rows[is_seed], rows[~is_seed]])

    similarity = candidates.similarity
    for start in range(0, len(rows), MOST_SEEDS):
        some = rows[start : start + MOST_SEEDS]
        table = similarity.between(some, seeds)
        if not start:
            centres = _centres(table[: len(seeds)], JOIN * similarity.same_point)
        # Rounded, so that a tie goes to the earlier group and not to an error of rounding.
        nearness = (table @ centres).round(5)
        groups.group[some], groups.nearness[some] = nearness.argmax(axis=1), nearness.max(axis=1)
    return groups


def _even_sample(among: Mask) -> Mask:
    count = among.cumsum()
    return np.asarray(np.diff(count * MOST_SEEDS // max(count[-1], MOST_SEEDS), prepend=0) > 0)


def _centres(table: Floats, least: float) -> Floats:
    """Seeds by groups: how much of each seed makes the centre, a vector of length 1."""
    # Among a few seeds, being the most alike says little. So the bar starts halfway to 1.
    fewness = (FEW_REVIEWS / (len(table) + FEW_REVIEWS)) ** 2
    labels = average_linkage(table, least + (1 - least) * fewness / 2)
    members = (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float32)
    sizes = members.sum(axis=0)
    # A seed that is alone in a sample would draw passages away from the groups that recur.
    if len(labels) == MOST_SEEDS and sizes.max() > 1:
        members = members[:, sizes > 1]
    return unit_sums(members, table @ members)


def unit_sums(members: Floats, nearness: Floats) -> Floats:
    """Scale each column of `members` so that the sum of its vectors has length 1.

    `nearness` has the product of each vector with each such sum.
    """
    return np.asarray(members / np.sqrt((members * nearness).sum(axis=0).clip(1e-9)))
