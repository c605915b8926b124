"""A passage is the mean of its word vectors: plain (Veverka 2018, chapter 6) or weighted (SIF)."""

from dataclasses import dataclass, field

import numpy as np
import polars as pl

from cosum import Candidates, Floats, Passages, Similarity, hookimpl, option
from cosum.cli import note
from cosum_word2vec.vectors import CentredVectors, WordVectors, word_counts

SAMPLED_PASSAGES = 500
FEWEST_TO_JUDGE = 20
NEAR_ONE = 0.9
# What rounding leaves of a vector that was taken away whole has no direction.
ROUNDING = 1e-12


@dataclass(eq=False)
class _Averaged(WordVectors):
    same_point: float = option(0.6, "The cosine from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        vectors = candidates.passages.derived(self._vectors)[candidates.rows]
        return Similarity(vectors, self.same_point)

    def _vectors(self, passages: Passages) -> Floats:
        raise NotImplementedError

    def _warn_if_all_alike(self, passages: Passages) -> None:
        vectors = passages.derived(self._vectors)
        vectors = vectors[vectors.any(axis=1)]
        if len(vectors) < FEWEST_TO_JUDGE:
            return
        sample = vectors[:: -(-len(vectors) // SAMPLED_PASSAGES)]
        typical = np.median(Similarity(sample).between(None, np.arange(len(sample))))
        if typical >= min(NEAR_ONE, self.same_point):
            note(
                f"With these word vectors, half of all pairs of passages have a cosine of "
                f"{typical:.2f} or more, so the counts will be too high. Keep word2vec.centre or "
                "sif.remove_component on, raise same_point, or name other vectors."
            )


@dataclass(eq=False)
class Mean(_Averaged, CentredVectors):
    """The cosine of two passages' mean word vectors."""

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        self.learn(passages)
        self._warn_if_all_alike(passages)

    def _vectors(self, passages: Passages) -> Floats:
        # The sum has the mean's cosines.
        return _cleaned(word_counts(passages) @ self.table(passages))


@dataclass(eq=False)
class Sif(_Averaged):
    """Mean word vectors in which frequent words count less (smooth inverse frequency)."""

    same_point: float = option(0.6, "The cosine from which a passage is evidence.", min=0, max=1)
    a: float = option(1e-3, "A word of frequency p weighs a / (a + p).", min=1e-9)
    remove_component: bool = option(
        True, "Remove the collection's first component, which keeps cosines from 1."
    )

    frequencies: dict[str, float] = field(default_factory=dict, init=False, repr=False)
    component: Floats | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        self.learn(passages)
        uses = word_counts(passages).sum(axis=0) * passages.tokens.is_word
        shares = pl.DataFrame({"key": self.keys(passages), "p": uses / max(uses.sum(), 1)})
        by_key = shares.drop_nulls().group_by("key", maintain_order=True).sum()
        self.frequencies = dict(by_key.iter_rows())
        if self.remove_component:
            means = self._weighted_means(passages)
            self.component = np.linalg.eigh(means.T @ means).eigenvectors[:, -1]
        self._warn_if_all_alike(passages)

    def _weighted_means(self, passages: Passages) -> Floats:
        """v_s = (1 / |s|) Σ a / (a + p(w)) · v_w (Arora, Liang and Ma 2017)."""
        p = np.array([self.frequencies.get(key, 0) for key in self.keys(passages)])
        weighted = self.table(passages) * (self.a / (self.a + p))[:, None]
        lengths = passages.counts.sum(axis=1).clip(min=1)
        return np.asarray(word_counts(passages) @ weighted / lengths[:, None])

    def _vectors(self, passages: Passages) -> Floats:
        means = self._weighted_means(passages)
        if self.component is not None:
            means -= np.outer(means @ self.component, self.component)
        return _cleaned(means)


def _cleaned(vectors: Floats) -> Floats:
    vectors[np.linalg.norm(vectors, axis=1) < ROUNDING] = 0
    return vectors.astype(np.float32)
