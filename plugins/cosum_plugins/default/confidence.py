"""How sure the chosen polarity plugin is of each passage."""

import numpy as np

from cosum import Floats, Passages

LEAST_OF_A_SUM = 0.85


def confidence(passages: Passages) -> Floats:
    """From 0 to 1; and 1 for a neutral passage.

    The likeliest of three classes has a third at least. Scores below that are no probabilities
    but, say, a lexicon's sums, which are mostly small and only rank the passages.
    """
    strength = np.abs(passages.polarity)
    if strength[strength > 0].min(initial=1) < 1 / 3:
        strength = LEAST_OF_A_SUM + (1 - LEAST_OF_A_SUM) * np.sqrt(strength)
    return np.where(passages.polarity == 0, 1, strength)
