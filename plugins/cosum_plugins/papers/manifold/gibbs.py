"""Collapsed Gibbs sampling of the JAO model. Import it only to fit: it loads numba."""

from contextlib import suppress
from typing import Any

import numba
import numpy as np

from cosum import Floats, Ints, Mask


def sample(
    starts: Ints,
    term: Ints,
    opinion_prior: Floats,
    anchor: Ints,
    shape: tuple[int, int],
    alpha: float,
    beta: float,
    sweeps: int,
    rng: np.random.Generator,
) -> Floats:
    """The last sweep's counts: labels (fact, opinion) by topics by terms, as `shape` gives them.

    Document d has the tokens from `starts[d]` to `starts[d + 1]`. A token whose `anchor` is not
    -1 stays in that topic, with the label first drawn for it.
    """
    topics, terms = shape
    topic = np.where(anchor >= 0, anchor, rng.integers(topics, size=len(term))).astype(np.int32)
    label = (rng.random(len(term)) < opinion_prior).astype(np.int32)
    counts = np.zeros((terms, 2, topics))
    np.add.at(counts, (term, label, topic), 1)
    tokens = (starts.astype(np.int64), term.astype(np.int32), opinion_prior, anchor < 0)
    for _ in range(sweeps):
        _compiled_sweep(*tokens, rng.random(len(term)), topic, label, counts, alpha, beta)
    return counts.transpose(1, 2, 0)


def _sweep(
    starts: Ints,
    term: Ints,
    opinion_prior: Floats,
    is_free: Mask,
    draws: Floats,
    topic: Ints,
    label: Ints,
    counts: Floats,
    alpha: float,
    beta: float,
) -> None:
    """P(t, l) ∝ (n_dt + α) · ν(l | w) · (n_tlw + β) / (n_tl + Vβ), without the token itself."""
    terms, _, topics = counts.shape
    totals = counts.sum(axis=0) + terms * beta
    inverse = 1 / totals
    in_document, running = np.empty(topics), np.empty(topics)
    for document in range(len(starts) - 1):
        in_document[:] = alpha
        for i in range(starts[document], starts[document + 1]):
            in_document[topic[i]] += 1
        for i in range(starts[document], starts[document + 1]):
            if not is_free[i]:
                continue
            w, z, side, prior = term[i], topic[i], label[i], opinion_prior[i]
            in_document[z] -= 1
            counts[w, side, z] -= 1
            totals[side, z] -= 1
            inverse[side, z] = 1 / totals[side, z]

            total = 0.0
            for t in range(topics):
                fact = (1 - prior) * (counts[w, 0, t] + beta) * inverse[0, t]
                opinion = prior * (counts[w, 1, t] + beta) * inverse[1, t]
                total += in_document[t] * (fact + opinion)
                running[t] = total
            target, z = draws[i] * total, 0
            for t in range(topics - 1):
                z += running[t] <= target
            opinion = prior * (counts[w, 1, z] + beta) * inverse[1, z]
            side = int(running[z] - target <= in_document[z] * opinion)

            topic[i], label[i] = z, side
            in_document[z] += 1
            counts[w, side, z] += 1
            totals[side, z] += 1
            inverse[side, z] = 1 / totals[side, z]


_compiled_sweep: Any = numba.njit(error_model="numpy")(_sweep)
with suppress(RuntimeError):  # with no folder to write to, each run compiles it
    _compiled_sweep.enable_caching()
