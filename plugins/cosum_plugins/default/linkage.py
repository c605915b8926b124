"""Average linkage, written out because importing scipy's takes longer than a small run's work."""

import numpy as np

from cosum import Floats, Ints

# The smallest step that single precision can tell near 1.
_STEP = np.finfo(np.float32).eps


def average_linkage(nearness: Floats, least: Floats) -> Ints:
    """Join the two nearest groups while their members' mean nearness is their `least` or more.

    Gives each member the first member of its group. Two groups that are each other's nearest stay
    so whatever else joins, so each round joins all such pairs at once. And a group that is too far
    from every other stays so, and is set aside.
    """
    firsts = np.arange(len(nearness))
    labels, sizes, small = firsts.copy(), np.ones(len(firsts), np.float32), firsts.astype(np.int16)
    # Break ties so that equal passages pair off. Else a round would join only two of them.
    means = nearness - (small[:, None] ^ small) * _STEP
    means = (means + means.T) / 2
    np.fill_diagonal(means, -np.inf)
    while len(firsts):
        own, nearest = np.arange(len(firsts)), means.argmax(axis=1)
        stays = means[own, nearest] >= least[firsts]
        guests = (stays & (nearest[nearest] == own) & (nearest < own)).nonzero()[0]
        if not len(guests):
            break
        hosts = nearest[guests]
        labels[firsts[guests]] = firsts[hosts]
        sizes[hosts] += sizes[guests]
        share = sizes[guests] / sizes[hosts]
        joined = (1 - share[:, None]) * means.take(hosts, 0) + share[:, None] * means.take(
            guests, 0
        )
        among = (1 - share) * joined.take(hosts, 1) + share * joined.take(guests, 1)
        joined[:, hosts] = (among + among.T) / 2
        means[hosts], means[:, hosts], stays[guests] = joined, joined.T, False
        kept = stays.nonzero()[0]
        means, sizes, firsts = means.take(kept, 0).take(kept, 1), sizes[kept], firsts[kept]
    while (labels != (onward := labels[labels])).any():
        labels = onward
    return labels
