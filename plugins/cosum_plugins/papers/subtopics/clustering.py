"""k-means, and two ways to choose k: X-means (Pelleg and Moore), G-means (Hamerly and Elkan)."""

from collections.abc import Callable

import numpy as np
from scipy.cluster.vq import kmeans, kmeans2, vq
from scipy.special import log_ndtr

from cosum import Floats, Ints

RESTARTS = 5
FEWEST_TO_SPLIT = 4
# The corrected Anderson-Darling statistic at the level 0.0001.
CRITICAL_VALUE = 1.8692

# How much better some points are as two clusters than as one; above 0 splits them.
SplitGain = Callable[[Floats, Ints], float]


def centres_of(points: Floats, labels: Ints) -> Floats:
    members = np.eye(labels.max() + 1)[labels].T
    return np.asarray(members @ points / members.sum(axis=1, keepdims=True))


def squared_distances(points: Floats, centres: Floats) -> Floats:
    lengths = np.einsum("ij,ij->i", points, points)[:, None] + (centres**2).sum(axis=1)
    return np.asarray(np.maximum(lengths - 2 * points @ centres.T, 0).round(12))


def squared_error(points: Floats, labels: Ints) -> float:
    return round(float(((points - centres_of(points, labels)[labels]) ** 2).sum()), 12)


def k_means(points: Floats, k: int, rng: np.random.Generator) -> Ints:
    """The best of several runs. There are fewer than k clusters if few points differ."""
    k = min(k, len(np.unique(points.round(6), axis=0)))
    starts = (kmeans2(points, k, iter=1, minit="++", rng=rng)[0] for _ in range(RESTARTS))
    runs = [_settle(points, centres) for centres in starts]
    return min(runs, key=lambda labels: squared_error(points, labels))


def split_means(points: Floats, most: int, gain: SplitGain, rng: np.random.Generator) -> Ints:
    """From two clusters on, halve those that gain by it, until none does or there are `most`."""
    labels = k_means(points, min(2, most), rng)
    while (k := int(labels.max()) + 1) < most:
        splits = []
        for cluster in np.flatnonzero(np.bincount(labels) >= FEWEST_TO_SPLIT):
            members = np.flatnonzero(labels == cluster)
            halves = k_means(points[members], 2, rng)
            if halves.any() and (worth := gain(points[members], halves)) > 0:
                splits.append((worth, members[halves == 1]))
        splits.sort(key=lambda split: -split[0])
        for new, (_, moved) in enumerate(splits[: most - k], k):
            labels[moved] = new
        labels = _settle(points, centres_of(points, labels))
        if labels.max() < k:
            break
    return labels


def bic(points: Floats, labels: Ints) -> float:
    """The Bayesian information criterion of spherical clusters with one variance."""
    (size, width), sizes = points.shape, np.bincount(labels)
    freedom = width * (size - len(sizes))
    if (error := squared_error(points, labels)) == 0:
        return np.inf
    fit = sizes @ np.log(sizes / size) - size * width / 2 * np.log(2 * np.pi * error / freedom)
    return float(fit - freedom / 2 - len(sizes) * (width + 1) / 2 * np.log(size))


def bic_gain(points: Floats, halves: Ints) -> float:
    """X-means."""
    whole = bic(points, np.zeros_like(halves))
    return bic(points, halves) - whole if np.isfinite(whole) else 0


def normality_gain(points: Floats, halves: Ints) -> float:
    """G-means: how far from normal the points lie along the axis between the two centres."""
    first, second = centres_of(points, halves)
    along, size = np.sort(points @ (first - second)), len(points)
    scores = (along - along.mean()) / along.std(ddof=1)
    tails = log_ndtr(scores) + log_ndtr(-scores[::-1])
    statistic = -size - np.arange(1, 2 * size, 2) @ tails / size
    return float(statistic * (1 + 4 / size - 25 / size**2) - CRITICAL_VALUE)


def _settle(points: Floats, centres: Floats) -> Ints:
    """Lloyd's rounds, until nothing moves. A cluster that empties is dropped."""
    if len(centres) == 1:  # scipy would take a lone number for k
        return np.zeros(len(points), dtype=np.int64)
    nearest, _ = vq(points, kmeans(points, centres, thresh=0)[0])
    return np.unique(nearest, return_inverse=True)[1]
