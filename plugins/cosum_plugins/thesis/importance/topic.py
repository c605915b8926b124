"""Gong and Liu 2001; Veverka 2018, 7.2.2 and 9.5.1."""

from dataclasses import dataclass

from cosum import Candidates, Importance, hookimpl
from cosum_plugins.shared.scores import TopicByTopic
from cosum_plugins.thesis.space import InSpace


@dataclass
class Topic(InSpace):
    """One sentence for each LSA topic in turn, the strongest topic first (Gong and Liu)."""

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        topics = self.space(candidates).topics
        return TopicByTopic(topics, lambda picked: picked % len(topics))
