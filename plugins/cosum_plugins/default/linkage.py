"""Average linkage, written out because importing scipy's takes longer than a small run's work."""

import numpy as np

from cosum import Floats, Ints


def average_linkage(nearness: Floats, least: float) -> Ints:
    """Join the two nearest groups while their members' mean nearness is `least` or more.

    Two groups that are each other's nearest stay so whatever else joins, so each round joins all
    such pairs at once. The groups are numbered from 0.
    """
    labels, sizes = np.arange(len(nearness)), np.ones(len(nearness))
    # Break ties so that equal passages pair off. Else a round would join only two of them.
    sums = nearness - (labels[:, None] ^ labels) * 1e-9
    while True:
        means = (sums + sums.T) / np.outer(2 * sizes, sizes)
        np.fill_diagonal(means, -np.inf)
        own, nearest = np.arange(len(sizes)), means.argmax(axis=1)
        leaves = (nearest[nearest] == own) & (nearest < own) & (means[own, nearest] >= least)
        if not leaves.any():
            return labels
        hosts = nearest[leaves]
        sums[hosts] += sums[leaves]
        sums[:, hosts] += sums[:, leaves]
        sizes[hosts] += sizes[leaves]
        sums, sizes = sums[~leaves][:, ~leaves], sizes[~leaves]
        labels = ((~leaves).cumsum() - 1)[np.where(leaves, nearest, own)][labels]
