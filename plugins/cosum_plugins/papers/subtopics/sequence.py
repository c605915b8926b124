"""Decode each document's topics as a sequence, while EM re-estimates them from the clusters."""

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Ints, Sparse
from cosum_plugins.papers.subtopics.chains import Chains
from cosum_plugins.papers.subtopics.filtering import filter_terms
from cosum_plugins.shared.meter import tracked

VOCABULARY = 1500
# The share of a block's terms that say nothing of its topic.
BACKGROUND = 0.5
# The uses that each topic is lent, for each term of the vocabulary.
SMOOTHING = 0.1
# A block's terms are not independent: n of them weigh as 1.5 times the root of n would.
EVIDENCE = 1.5
# Fewer documents cannot teach one another enough, so blocks do.
FEWEST_DOCUMENTS = 8
PAIRS_AT_ONCE = 100_000


class HeldOutScores:
    """Blocks' log-likelihoods under topics estimated without their own group of blocks.

    Otherwise a topic comes to fit one document's names, and swallows that document whole.
    """

    def __init__(self, present: Sparse, group: Ints) -> None:
        entries, (blocks, width) = present.tocoo(), present.shape
        keys = group[entries.row].astype(np.int64) * width + entries.col
        pairs, pair = np.unique(keys, return_inverse=True)
        self._present, self._sizes = present, present.sum(axis=1)
        self._group, self._term = np.divmod(pairs, width)
        self._pair_blocks = csr_array((entries.data, (pair, entries.row)), (len(pairs), blocks))
        self._group_sizes = csr_array((self._sizes, (group, np.arange(blocks))))
        self._background = (present.sum(axis=0) / present.sum())[:, None]

    def __call__(self, shares: Floats) -> Floats:
        """Blocks by topics, given each block's share in each topic."""
        uses, lent = self._present.T @ shares, SMOOTHING * len(self._background)
        totals = uses.sum(axis=0) - self._group_sizes @ shares + lent
        scores = np.zeros(shares.shape)
        for start in range(0, len(self._term), PAIRS_AT_ONCE):
            some = slice(start, start + PAIRS_AT_ONCE)
            blocks, term = self._pair_blocks[some], self._term[some]
            background = self._background[term]
            topical = (uses[term] - blocks @ shares + lent * background) / totals[self._group[some]]
            scores += blocks.T @ np.log((1 - BACKGROUND) * topical + BACKGROUND * background)
        return np.asarray(scores * EVIDENCE / np.sqrt(self._sizes.clip(min=1))[:, None])


def decode(counts: Sparse, document: Ints, shares: Floats, stay: float, rounds: int) -> Ints:
    """Each block's topic. `shares`, blocks by topics, is where EM starts."""
    common = filter_terms(counts, document, most=VOCABULARY, rare=0, even=0, product=False)
    group = document if document[-1] + 1 >= FEWEST_DOCUMENTS else np.arange(len(document))
    score = HeldOutScores(counts[:, common].sign(), group)
    chains = Chains(np.diff(document, prepend=-1) != 0, stay)
    for _ in tracked(range(rounds), rounds):
        shares = chains.posteriors(score(shares))
    return chains.best_path(score(shares))
