"""Group the passages of one side that say the same thing."""

from collections.abc import Iterator
from functools import cached_property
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
# Tables are grouped in stacks of about so many cells, as each round costs a little of its own.
STACK_CELLS = 600_000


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
    rows = np.flatnonzero(specific & (sure > 0))
    for stack in _stacks([_Table(candidates, own, is_seed) for own in _runs(rows, entity)]):
        bars = [_bars(sure[table.seeds], candidates.similarity.same_point) for table in stack]
        labels = average_linkage([table.nearness[: len(table.seeds)] for table in stack], bars)
        for table, own in zip(stack, labels, strict=True):
            is_sample = sure[table.seeds[0]] >= MOST_SEEDS
            for some, nearness in table.nearness_to_centres(own, is_sample):
                # Rounded, so that a tie goes to the earlier group and not to an error of rounding.
                nearest = nearness.round(5, out=nearness).argmax(axis=1)
                groups.group[some] = taken + nearest
                groups.nearness[some] = nearness[np.arange(len(some)), nearest]
            taken += nearness.shape[1]
    return groups


def _rank_in_entity(candidates: Candidates, among: Mask) -> Ints:
    count = np.append(0, among.cumsum())
    return np.asarray(count[1:] - count[candidates.starts[candidates.entity]])


def _runs(rows: Ints, entity: Ints) -> list[Ints]:
    """Runs of whole entities. A large one stands alone."""
    starts = np.flatnonzero(np.diff(entity[rows], prepend=-1))
    is_large = np.diff(starts, append=len(rows)) > TABLE_ROWS
    opens = is_large | (np.diff(starts // TABLE_ROWS, prepend=-1) > 0)
    return np.split(rows, starts[opens])[1:]


def _bars(sure: Ints, same_point: float) -> Floats:
    """Among a few seeds, being the most alike says little. So the bar starts halfway to 1."""
    least, fewness = JOIN * same_point, FEW_REVIEWS / (sure.clip(max=MOST_SEEDS) + FEW_REVIEWS)
    return np.asarray(least + (1 - least) * fewness**2 / 2)


class _Table:
    """Some entities' candidates by their seeds. The seeds are also the first of the `rows`."""

    def __init__(self, candidates: Candidates, rows: Ints, is_seed: Mask) -> None:
        self._candidates, self.seeds = candidates, rows[is_seed[rows]]
        self.rows = np.concatenate([self.seeds, rows[~is_seed[rows]]])

    @cached_property
    def nearness(self) -> Floats:
        """For MOST_SEEDS rows at most."""
        some, count = self.rows[:MOST_SEEDS], len(self.seeds)
        entity = self._candidates.entity[some]
        table = self._candidates.similarity.between(some, self.seeds).astype(np.float32, copy=False)
        if entity[0] != entity[count - 1]:
            table = np.where(entity[:, None] == entity[:count], table, -1)
        return table

    def nearness_to_centres(self, labels: Ints, is_sample: bool) -> Iterator[tuple[Ints, Floats]]:
        """Some rows at a time, by the groups that `labels` make of the seeds."""
        sizes = np.bincount(labels)
        # A seed that is alone in a sample would draw passages away from the groups that recur.
        groups = (sizes > (is_sample and sizes.max() > 1)).nonzero()[0]
        members = (labels[:, None] == groups).astype(np.float32)
        sums = self.nearness @ members
        del self.nearness
        lengths = sum_lengths(members, sums[: len(labels)])
        yield self.rows[:MOST_SEEDS], sums / lengths
        for start in range(MOST_SEEDS, len(self.rows), 4 * MOST_SEEDS):
            some = self.rows[start : start + 4 * MOST_SEEDS]
            yield some, self._candidates.similarity.to_sums(some, self.seeds, members / lengths)


def _stacks(tables: list[_Table]) -> Iterator[list[_Table]]:
    """Of tables that have about as many seeds."""
    tables = sorted(tables, key=lambda table: -len(table.seeds))
    while tables:
        count = max(STACK_CELLS // len(tables[0].seeds) ** 2, 1)
        yield tables[:count]
        tables = tables[count:]


def sum_lengths(members: Floats, nearness: Floats) -> Floats:
    """For each column of `members`, the length of the sum of its vectors.

    `nearness` has the product of each vector with each such sum.
    """
    return np.asarray(np.sqrt((members * nearness).sum(axis=0).clip(1e-9)))
