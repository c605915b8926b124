"""Group the passages of one side that say the same thing."""

from collections.abc import Iterator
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
JOIN = 0.62
# With so few reviews little can recur, and every opinion is worth hearing.
FEW_REVIEWS = 12
NONE = -1
# Small products share a table of about so many rows, as each table costs a little of its own.
TABLE_ROWS = 96


class Groups(NamedTuple):
    """For each candidate: the group whose centre it is nearest to, and its cosine with that.

    No group spans entities. The side's bare verdicts are a group, which has the number of their
    entity. The other candidates are in NONE.
    """

    group: Ints
    nearness: Floats


def has_few_reviews(candidates: Candidates) -> Mask:
    review, starts = candidates.review, candidates.starts
    return (review[starts[1:] - 1] - review[starts[:-1]] < FEW_REVIEWS)[candidates.entity]


def groups_of(candidates: Candidates, side: int) -> Groups:
    """`side` is the sign of the passages' polarity."""
    on_side, entity = np.sign(candidates.polarity) == side, candidates.entity
    verdict = on_side & candidates.passages.marks["verdict"][candidates.rows]
    groups = Groups(np.where(verdict, entity, NONE), verdict.astype(np.float64))
    specific = on_side & ~verdict
    is_sure = specific & (candidates.passages.derived(sureness)[candidates.rows] >= SURE)
    # Where none is sure, those have to do that are as likely as not on this side.
    is_likely = (candidates.total(is_sure) == 0) & (np.abs(candidates.polarity) >= 1 / 2)
    is_sure |= specific & (is_likely | has_few_reviews(candidates))
    sure = candidates.total(is_sure).astype(np.int64)
    rank, size = _rank_in_entity(candidates, is_sure), sure.clip(MOST_SEEDS)
    is_seed = is_sure & (rank * MOST_SEEDS // size > (rank - 1) * MOST_SEEDS // size)

    taken = len(candidates.starts)
    for rows in _tables(np.flatnonzero(specific & (sure > 0)), entity):
        seeds = rows[is_seed[rows]]
        rows = np.concatenate([seeds, rows[~is_seed[rows]]])
        for some, nearness in _nearness_to_centres(candidates, rows, sure[seeds]):
            # Rounded, so that a tie goes to the earlier group and not to an error of rounding.
            nearest = nearness.round(5, out=nearness).argmax(axis=1)
            groups.group[some] = taken + nearest
            groups.nearness[some] = nearness[np.arange(len(some)), nearest]
        taken += nearness.shape[1]
    return groups


def _rank_in_entity(candidates: Candidates, among: Mask) -> Ints:
    count = np.append(0, among.cumsum())
    return np.asarray(count[1:] - count[candidates.starts[candidates.entity]])


def _tables(rows: Ints, entity: Ints) -> list[Ints]:
    """Runs of whole entities. A large one stands alone."""
    starts = np.flatnonzero(np.diff(entity[rows], prepend=-1))
    is_large = np.diff(starts, append=len(rows)) > TABLE_ROWS
    opens = is_large | (np.diff(starts // TABLE_ROWS, prepend=-1) > 0)
    return np.split(rows, starts[opens])[1:]


def _nearness_to_centres(
    candidates: Candidates, rows: Ints, sure: Ints
) -> Iterator[tuple[Ints, Floats]]:
    """Some `rows` at a time, by groups. The seeds come first, one for each of `sure`: the number
    of passages that its entity's seeds were drawn from."""
    similarity, count = candidates.similarity, len(sure)
    seeds, some, entity = rows[:count], rows[:MOST_SEEDS], candidates.entity[rows[:MOST_SEEDS]]
    table = similarity.between(some, seeds).astype(np.float32, copy=False)
    if entity[0] != entity[count - 1]:
        table = np.where(entity[:, None] == entity[:count], table, -1)
    centres = _centres(table[:count], sure.clip(max=MOST_SEEDS), JOIN * similarity.same_point)
    yield some, table @ centres
    for start in range(MOST_SEEDS, len(rows), 4 * MOST_SEEDS):
        some = rows[start : start + 4 * MOST_SEEDS]
        yield some, similarity.to_sums(some, seeds, centres)


def _centres(table: Floats, seeds: Ints, least: float) -> Floats:
    """Seeds by groups: how much of each seed makes the centre, a vector of length 1."""
    # Among a few seeds, being the most alike says little. So the bar starts halfway to 1.
    fewness = (FEW_REVIEWS / (seeds + FEW_REVIEWS)) ** 2
    labels = average_linkage(table, least + (1 - least) * fewness / 2)
    sizes = np.bincount(labels)
    # A seed that is alone in a sample would draw passages away from the groups that recur.
    is_sample = seeds[0] == MOST_SEEDS and sizes.max() > 1
    members = (labels[:, None] == (sizes > is_sample).nonzero()[0]).astype(np.float32)
    return unit_sums(members, table @ members)


def unit_sums(members: Floats, nearness: Floats) -> Floats:
    """Scale each column of `members` so that the sum of its vectors has length 1.

    `nearness` has the product of each vector with each such sum.
    """
    return np.asarray(members / np.sqrt((members * nearness).sum(axis=0).clip(1e-9)))
