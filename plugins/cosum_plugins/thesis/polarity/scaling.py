"""From a signed strength to a polarity score."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Passages, option


@dataclass
class Scaled:
    relative: bool = option(
        False, "Give the thesis's scores: strengths over the entity's largest, not chances."
    )

    def scaled(self, strengths: Floats, log_odds: Floats, passages: Passages) -> Floats:
        """`log_odds` are those of praise against a complaint."""
        if not self.relative:
            chances: Floats = 1 / (1 + np.exp(-np.abs(log_odds)))
            return np.sign(log_odds) * chances
        largest = np.zeros(passages.entity.max(initial=-1) + 1)
        np.maximum.at(largest, passages.entity, np.abs(strengths))
        return strengths / np.where(largest > 0, largest, 1)[passages.entity]
