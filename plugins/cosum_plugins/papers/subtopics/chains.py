"""A hidden Markov model's two passes, over all documents at once."""

from itertools import pairwise

import numpy as np

from cosum import Floats, Ints, Mask


class Chains:
    """Runs of blocks. A chain keeps its topic with probability `stay`, or else draws any anew."""

    def __init__(self, opens: Mask, stay: float) -> None:
        self.stay = stay
        place = np.arange(len(opens)) - np.flatnonzero(opens)[np.cumsum(opens) - 1]
        order, ends = np.argsort(place, kind="stable"), np.cumsum(np.bincount(place))
        # The second block of every chain, then the third, and so on.
        self.steps = [order[start:end] for start, end in pairwise(ends)]

    def posteriors(self, scores: Floats) -> Floats:
        """Forward-backward: each block's topic probabilities, from its log-likelihoods."""
        likelihood = np.exp(scores - scores.max(axis=1, keepdims=True))
        forward, backward = _shares(likelihood), np.ones_like(likelihood)
        for step in self.steps:
            forward[step] = _shares(self._move(forward[step - 1]) * likelihood[step])
        for step in reversed(self.steps):
            backward[step - 1] = self._move(_shares(backward[step] * likelihood[step]))
        return _shares(forward * backward)

    def best_path(self, scores: Floats) -> Ints:
        """Viterbi: the likeliest topics. A tie keeps the topic."""
        switch = (1 - self.stay) / scores.shape[1]
        cost, best = np.log((self.stay + switch) / switch), scores.copy()
        for step in self.steps:
            before = best[step - 1]
            best[step] += np.maximum(before, before.max(axis=1, keepdims=True) - cost)
        path: Ints = best.argmax(axis=1)
        for step in reversed(self.steps):
            keeps = best[step - 1, path[step]] >= best[step - 1].max(axis=1) - cost
            path[step - 1] = np.where(keeps, path[step], path[step - 1])
        return path

    def _move(self, shares: Floats) -> Floats:
        return np.asarray(self.stay * shares + (1 - self.stay) / shares.shape[1])


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
