"""Many ranges of whole numbers as one array."""

import numpy as np

from cosum import Ints


def spread(firsts: Ints, sizes: Ints) -> Ints:
    """Every number of every range."""
    numbers: Ints = (firsts - sizes.cumsum() + sizes).repeat(sizes)
    numbers += np.arange(len(numbers))
    return numbers


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every number of every range, after the place of its range."""
    sizes = ends - starts
    return np.arange(len(sizes)).repeat(sizes), spread(starts, sizes)
