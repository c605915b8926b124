"""Collapsed Gibbs sampling of the JAO model, a block of tokens at a time."""

from itertools import pairwise

import numpy as np

from cosum import Floats, Ints

# A block is drawn at once, from counts that leave all of it out, so it must be a small part.
FEWEST_BLOCKS = 64
LARGEST_BLOCK = 4096
_ONE = np.float32(1)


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
    topic = np.where(anchor >= 0, anchor, rng.integers(shape[0], size=len(term)))
    label = (rng.random(len(term)) < opinion_prior).astype(np.int64)
    document = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    counts = _Counts(len(starts) - 1, *shape, alpha, beta)
    counts.add(document, term, topic, label, _ONE)

    # At even steps, so that a block is spread over the documents.
    free = np.flatnonzero(anchor < 0)
    step = max(FEWEST_BLOCKS, len(free) // LARGEST_BLOCK)
    places = [free[first::step] for first in range(min(step, len(free)))]
    blocks = [(document[p], term[p], opinion_prior[p].astype(np.float32)) for p in places]
    states: list[tuple[Ints, Ints]] = [(topic[p], label[p]) for p in places]
    for _ in range(sweeps):
        draws = rng.random(len(term)).astype(np.float32)
        for number, (documents, terms, priors) in enumerate(blocks):
            counts.add(documents, terms, *states[number], -_ONE)
            states[number] = counts.draw(documents, terms, priors, draws[places[number]])
            counts.add(documents, terms, *states[number], _ONE)
    return counts.of_terms.astype(np.float64)


class _Counts:
    """n_dt, n_tlw and n_tl. Topics come first, so that each one's row of a block is contiguous."""

    def __init__(self, documents: int, topics: int, terms: int, alpha: float, beta: float) -> None:
        self.of_documents = np.zeros((topics, documents), dtype=np.float32)
        self.of_terms = np.zeros((2, topics, terms), dtype=np.float32)
        self.totals = np.zeros((2, topics, 1), dtype=np.float32)
        self.alpha, self.beta = alpha, beta

    def add(self, document: Ints, term: Ints, topic: Ints, label: Ints, amount: np.float32) -> None:
        topics, documents = self.of_documents.shape
        row = label * topics + topic
        np.add.at(self.of_documents.ravel(), topic * documents + document, amount)
        np.add.at(self.of_terms.ravel(), row * self.of_terms.shape[2] + term, amount)
        np.add.at(self.totals.ravel(), row, amount)

    def draw(self, document: Ints, term: Ints, prior: Floats, draws: Floats) -> tuple[Ints, Ints]:
        """P(t, l) ∝ (n_dt + α) · ν(l | w) · (n_tlw + β) / (n_tl + Vβ)."""
        chances = self.of_terms.take(term, axis=2)
        chances += self.beta
        chances /= self.totals + self.of_terms.shape[2] * self.beta
        chances *= self.of_documents.take(document, axis=1) + self.alpha
        chances *= np.stack([1 - prior, prior])[:, None]
        fact, opinion = chances
        running = fact + opinion
        for before, row in pairwise(running):  # several times as fast as cumsum down the columns
            row += before
        target = draws * running[-1]
        topic = (running[:-1] <= target).sum(axis=0)
        drawn = topic, np.arange(len(term))
        return topic, (running[drawn] - target <= opinion[drawn]).astype(np.int64)
