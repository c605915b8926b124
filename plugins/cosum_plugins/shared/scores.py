"""What several importance methods do with the space."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Floats


def lengths(coordinates: Floats) -> Floats:
    """d: the length of each passage's column of ΣVᵀ."""
    squares: Floats = np.einsum("ij,ij->i", coordinates, coordinates)
    return np.sqrt(squares)


def by_largest(values: Floats) -> Floats:
    """Scale values that are not negative to [0, 1]."""
    return values / (values.max(initial=0) or 1)


@dataclass(frozen=True)
class TopicByTopic:
    """Each pick goes by one row of Vᵀ. `turn` says which, from the number of picks so far."""

    topics: Floats
    turn: Callable[[int], int]

    def scores(self, picks: Sequence[int]) -> Floats:
        row = self.topics[self.turn(len(picks))]
        return by_largest(row - row.min(initial=np.inf))
