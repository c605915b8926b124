"""Xu et al. 2014: manifold ranking with sink points (MRSP), and the paper's baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.sparse import csr_array, vstack

from cosum import Candidates, FixedScores, Floats, Importance, hookimpl, option
from cosum_plugins.papers.manifold.graph import Form, factors, term_weights
from cosum_plugins.shared.graphs.walks import MOST_STEPS, TOLERANCE, Graph, reciprocal
from cosum_plugins.shared.scores import by_largest


@dataclass
class Manifold:
    """Score spreads from the aspect's words through similar passages; picks absorb it (MRSP)."""

    variant: Literal["mrsp", "mr", "prior"] = option(
        "mrsp", "With sink points, ranked once without them, or by the aspect's words alone."
    )
    general: bool = option(False, "Use all aspects' opinion words: the .Gen variants.")
    form: Form = option("paper", "Edges between word shares, or cosines, which favour fuller text.")
    opinion: float = option(0.5, "The weight of opinion words against facts (λ).", min=0, max=1)
    alpha: float = option(0.85, "The share of its score that a node passes on.", min=0.01, max=0.99)

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        weights = term_weights(candidates, self.opinion, self.general)
        sentences = factors(candidates.passages, candidates.rows, weights, self.form)
        source = np.sqrt(weights)
        if self.variant == "prior":
            return FixedScores(by_largest(sentences @ source).round(12))
        graph = Graph(csr_array(vstack([csr_array(source[None]), sentences])))
        ranking = SinkRanking(graph, self.alpha)
        return ranking if self.variant == "mrsp" else FixedScores(ranking.scores([]))


class SinkRanking:
    """Node 0 is the source, and node i + 1 is candidate i."""

    def __init__(self, graph: Graph, alpha: float) -> None:
        self._graph, self._alpha = graph, alpha
        self._scale = np.sqrt(reciprocal(graph.degrees()))

    def scores(self, picks: Sequence[int]) -> Floats:
        """The limit of f ← α S I_f f + (1 − α) y, over its largest value; 0 for the sinks.

        Among the free nodes the system is symmetric and positive definite, so conjugate
        gradients reach that limit in far fewer steps than the iteration does.
        """
        from scipy.sparse.linalg import LinearOperator, cg

        scale, size = self._scale.copy(), len(self._scale)
        scale[np.asarray(picks, dtype=np.int64) + 1] = 0

        def apply(f: Floats) -> Floats:
            return f - self._alpha * scale * (self._graph @ (scale * f))

        system = LinearOperator((size, size), apply, dtype=np.float64)
        f, _ = cg(system, np.eye(1, size)[0], rtol=TOLERANCE, maxiter=MOST_STEPS)
        return by_largest(f[1:].clip(min=0)).round(12)
