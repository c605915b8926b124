"""Mihalcea 2004: Kleinberg's hubs and authorities on the graph of sentences."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from cosum import Candidates, FixedScores, Floats, Importance, hookimpl, option
from cosum_plugins.shared.graphs.ordered import OrderedGraph
from cosum_plugins.shared.graphs.walks import Graph, settle, without_signs
from cosum_plugins.shared.scores import by_largest


@dataclass
class Hits:
    """A passage's authority in the graph of the similarity's cosines (HITS)."""

    direction: Literal["undirected", "forward", "backward"] = option(
        "undirected", "Edges lead both ways, only to later passages, or only to earlier ones."
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        vectors = without_signs(candidates.similarity.vectors)
        outgoing: Graph | OrderedGraph
        incoming: Graph | OrderedGraph
        if self.direction == "undirected":
            outgoing = incoming = Graph(vectors)
            linked = incoming.degrees() > 0
        else:
            outgoing = OrderedGraph(vectors, later=self.direction == "forward")
            incoming = OrderedGraph(vectors, later=self.direction != "forward")
            linked = incoming @ np.ones(len(candidates)) > 0

        # Without the mask, a graph with no edges would have its rounding errors scaled up to 1.
        def step(authority: Floats) -> Floats:
            return by_largest((incoming @ (outgoing @ authority)).clip(min=0) * linked)

        return FixedScores(settle(step, linked.astype(np.float64)).round(9))
