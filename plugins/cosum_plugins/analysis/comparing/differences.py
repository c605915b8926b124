"""Which products make a point more often than chance explains."""

from typing import NamedTuple

import numpy as np
from scipy.stats import false_discovery_control, fisher_exact, hypergeom

from cosum import Floats, Ints, Mask

FALSE_DISCOVERY_RATE = 0.05


class Differences(NamedTuple):
    """Points by products. `lead` is a product's share less that of the others together."""

    p: Floats
    lead: Floats
    more: Mask


def differences(supports: Ints, sizes: Ints) -> Differences:
    """Fisher's test of each product against the rest, with Benjamini and Hochberg's correction.

    Two products give each test twice, which does not move the correction.
    """
    others, rest = supports.sum(axis=1, keepdims=True) - supports, sizes.sum() - sizes
    tables = np.stack([supports, sizes - supports, others, rest - others], axis=-1)
    p = np.array([fisher_exact(table).pvalue for table in tables.reshape(-1, 2, 2)])
    p, lead = p.reshape(supports.shape), supports / sizes - others / rest
    tested, differs = could_pass(supports.sum(axis=1), sizes), np.zeros(p.shape, dtype=bool)
    corrected = false_discovery_control(p[tested].ravel()).reshape(-1, len(sizes))
    differs[tested] = corrected <= FALSE_DISCOVERY_RATE
    return Differences(p, lead, differs & (lead > 0))


def could_pass(totals: Ints, sizes: Ints) -> Mask:
    """Points too rare to pass, however their reviews fall, would only blunt the other tests.

    Tarone's rule: for the least K that leaves at most K, keep those that could reach the rate / K.
    """
    total, everyone = totals[:, None], sizes.sum()
    extremes = np.minimum(total, sizes), np.maximum(total - (everyone - sizes), 0)
    least = np.asarray(hypergeom.pmf(np.stack(extremes), everyone, total, sizes)).min(axis=(0, 2))
    counts = np.arange(1, len(least) + 1)[:, None]
    could = least <= FALSE_DISCOVERY_RATE / counts
    return np.asarray(could[np.argmax(could.sum(axis=1) <= counts[:, 0])])
