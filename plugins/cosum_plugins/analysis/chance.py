"""Which differences between two shares are more than chance."""

import numpy as np
from scipy.special import gammaln

from cosum import Floats, Mask


def fisher_p(hits_a: int, size_a: int, hits_b: int, size_b: int) -> float:
    """Fisher's exact test, two-sided. Written out, as scipy.stats takes a second to import."""
    hits = hits_a + hits_b
    first = max(0, hits - size_b)
    a = np.arange(first, min(hits, size_a) + 1)
    cells = np.array([a, size_a - a, hits - a, size_b - hits + a])
    logs = -gammaln(cells + 1).sum(axis=0)
    chances = np.exp(logs - logs.max())
    return float(chances[chances <= chances[hits_a - first] * (1 + 1e-9)].sum() / chances.sum())


def discoveries(p_values: Floats, rate: float) -> Mask:
    """Benjamini and Hochberg: of the tests that pass, about `rate` at most do so by chance."""
    ranked = np.sort(p_values)
    passing = ranked[ranked <= rate * np.arange(1, len(ranked) + 1) / len(ranked)]
    return np.asarray(p_values <= passing.max(initial=-1))
