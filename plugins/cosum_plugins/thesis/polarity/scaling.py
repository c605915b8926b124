"""The thesis scales polarity to [-1, 1]; we do so by each entity's largest magnitude."""

import numpy as np

from cosum import Floats, Passages


def scaled_by_entity(scores: Floats, passages: Passages) -> Floats:
    largest = np.zeros(passages.entity.max(initial=-1) + 1)
    np.maximum.at(largest, passages.entity, np.abs(scores))
    return scores / np.where(largest > 0, largest, 1)[passages.entity]
