"""Murray et al. 2005; Veverka 2018, 7.2.2: topic i gets the share σ_i / Σσ of the picks."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from cosum import Candidates, Floats, Importance, hookimpl
from cosum_plugins.shared.scores import TopicByTopic
from cosum_plugins.thesis.space import InSpace


@dataclass
class Murray(InSpace):
    """LSA topics share the sentences in proportion to their singular values (Murray et al.)."""

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        space = self.space(candidates)
        return TopicByTopic(space.topics, partial(_next_topic, space.strengths))


def _next_topic(strengths: Floats, picked: int) -> int:
    """Sainte-Laguë's rule keeps the shares proportional wherever the budget ends the summary."""
    quotients = strengths / (2 * np.arange(picked + 1)[:, None] + 1)
    return int(np.argsort(-quotients, axis=None, kind="stable")[picked]) % len(strengths)
