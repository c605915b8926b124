"""Average linkage of many tables at once.

scipy's takes longer to import than a small run's work, and is called table by table.
"""

from collections.abc import Sequence

import numpy as np

from cosum import Floats, Ints, Mask

# The smallest step that single precision can tell near 1.
_STEP = np.finfo(np.float32).eps


def average_linkage(tables: Sequence[Floats], bars: Sequence[Floats]) -> list[Ints]:
    """In each table of nearness, join the two nearest groups while their members' mean nearness
    reaches their bar, which must be above 0. Gives each member the first member of its group.

    Two groups that are each other's nearest stay so whatever else joins, so each round joins all
    such pairs at once. And a group that is too far from every other stays so, and is set aside.
    """
    count, width = len(tables), max(map(len, tables))
    # A row or column of zeros stands for no group, as it can never join.
    means, least = np.zeros((count, width, width), np.float32), np.ones((count, width))
    for number, (table, bar) in enumerate(zip(tables, bars, strict=True)):
        means[number, : len(table), : len(table)], least[number, : len(bar)] = table, bar
    # Break ties so that equal passages pair off. Else a round would join only two of them.
    places = np.arange(width, dtype=np.int16)
    means -= (places[:, None] ^ places) * _STEP

    stack = _Stack(means, least.ravel())
    while stack.join_pairs():
        while stack.join_pairs():
            pass
        if len(stack.live):  # errors of rounding have made a ring of nearest groups
            stack.even_out()
    labels = stack.labels
    while (labels != (onward := labels[labels])).any():
        labels = onward
    return [own[: len(t)] % width for own, t in zip(labels.reshape(count, -1), tables, strict=True)]


class _Stack:
    """Tables whose rows are numbered through. A group has the row and column of its first member.

    `live` are the groups that may still join. `labels` has the group that each one went into.
    """

    def __init__(self, means: Floats, least: Floats) -> None:
        self._means, self._least, self._width = means, least, means.shape[1]
        self.labels, self.live, self._nearest = (np.arange(len(least)) for _ in range(3))
        self._sizes = np.ones(len(least), np.float32)
        self.even_out()

    def even_out(self) -> None:
        """Make each nearness the same both ways."""
        self._means = np.maximum(self._means, self._means.transpose(0, 2, 1))
        self._means.reshape(len(self._means), -1)[:, :: self._width + 1] = 0
        self._rows = self._means.reshape(-1, self._width)
        self._look_again(np.ones(len(self.live), dtype=bool))

    def _look_again(self, is_outdated: Mask) -> None:
        """Find the nearest of these live groups, and set aside those that have none."""
        groups, stays = self.live[is_outdated], ~is_outdated
        column = self._rows.take(groups, 0).argmax(axis=1)
        self._nearest[groups] = groups - groups % self._width + column
        stays[is_outdated] = self._rows[groups, column] >= self._least[groups]
        self.live = self.live[stays]

    def join_pairs(self) -> bool:
        """One round. Did any join?"""
        rows, nearest = self._rows, self._nearest[self.live]
        guests = self.live[(self._nearest[nearest] == self.live) & (nearest < self.live)]
        self.labels[guests] = hosts = self._nearest[guests]
        self._sizes[hosts] += self._sizes[guests]
        share = (self._sizes[guests] / self._sizes[hosts])[:, None]

        def joined() -> Floats:
            return np.asarray((1 - share) * rows.take(hosts, 0) + share * rows.take(guests, 0))

        # Columns first, so that the rows are then right for two groups that are both new.
        table, column = np.divmod(hosts, self._width)
        self._means[table, :, column] = joined()
        self._means[table, :, guests % self._width] = 0
        rows[hosts] = joined()
        rows[hosts, column] = rows[guests] = 0

        has_changed = np.zeros(len(rows), dtype=bool)
        has_changed[hosts] = has_changed[guests] = True
        self._look_again(has_changed[nearest])
        return len(guests) > 0
