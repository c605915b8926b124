"""Cosines between sentence vectors, each made when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cosum import (
    Candidates,
    Floats,
    Ints,
    Matrix,
    Passages,
    Similarity,
    hookimpl,
    number,
    option,
    unit_rows,
)
from cosum_embeddings.encoder import Encoder, Pooling, load_encoder
from cosum_embeddings.model import DEFAULT_MODEL, check_language, revision_of

# The mean of a few passages says little about their topic, so it is shrunk towards zero.
PRIOR_PASSAGES = 5


@dataclass
class Embeddings:
    """The cosine of two passages' vectors from a sentence encoder."""

    model: str = option(DEFAULT_MODEL, "A model's name on Hugging Face, or a folder.")
    weights: str = option("onnx/model.onnx", "The ONNX file within the model.")
    pooling: Pooling = option("mean", "A passage is the mean of its tokens, or its first token.")
    prefix: str = option("", "Text that the model expects before each passage, such as 'query:'.")
    languages: str | None = option(
        None, "The codes that the model knows, between commas, or 'any'. Default: its card's."
    )
    centre: float = option(0.6, "The share of a side's mean vector to take away.", min=0, max=1)
    same_point: float = option(0.35, "The cosine from which a passage is evidence.", min=0, max=1)

    @property
    def revision(self) -> str:
        return revision_of(self.model, self.weights)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        """Nothing is learned, but a fault shows before any worker starts."""
        if self.model != DEFAULT_MODEL:  # if it cannot be had, its silent card is not the news
            self._encoder()
        check_language(self.model, self.languages, passages.locale)
        self._encoder()

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        store = candidates.passages.derived(_Store, self._encoder(), self.prefix)
        return _Cosines(store, candidates, self.centre, self.same_point)

    def _encoder(self) -> Encoder:
        return load_encoder(self.model, self.weights, self.pooling)


class _Store:
    """A batch's vectors. Each wording is encoded once, and one that is never compared, never."""

    def __init__(self, passages: Passages, encoder: Encoder, prefix: str) -> None:
        self._encoder, self._prefix = encoder, f"{prefix} " if prefix else ""
        self.width = encoder.width
        self._texts, self._text_of = number(passages.texts)
        self._vectors = np.zeros((len(self._texts), encoder.width), dtype=np.float32)
        self._done = np.zeros(len(self._texts), dtype=bool)

    def __getitem__(self, rows: Ints) -> Floats:
        texts = self._text_of[rows]
        if len(new := np.unique(texts[~self._done[texts]])):
            prefixed = self._prefix + self._texts.gather(new)
            self._vectors[new], self._done[new] = self._encoder.encode(prefixed.to_list()), True
        return self._vectors[texts]


class _Cosines(Similarity):
    """All that is said of one product shares its topic, which must not pass for a shared point.

    So `between` first takes away part of each side's mean. Not all of it: where most reviews
    make one point, the mean is that point. `vectors` stay whole, for methods that seek the centre.
    """

    def __init__(self, store: _Store, candidates: Candidates, centre: float, same_point: float):
        self._store, self._rows, self._sides = store, candidates.rows, np.sign(candidates.polarity)
        self._centre, self.same_point = centre, same_point
        self._centred = np.zeros((len(candidates), store.width), dtype=np.float32)
        self._done = np.zeros(len(candidates), dtype=bool)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        return self._store[self._rows]

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        rows = slice(None) if passages is None else passages
        return np.asarray(self._compared(rows) @ self._compared(quotes).T)

    def _compared(self, rows: Ints | slice) -> Floats:
        for side in np.unique(self._sides[rows][~self._done[rows]]):
            members = self._sides == side
            vectors = self._store[self._rows[members]]
            topic = vectors.sum(axis=0) / (len(vectors) + PRIOR_PASSAGES)
            self._centred[members] = np.asarray(unit_rows(vectors - self._centre * topic))
            self._done[members] = True
        return self._centred[rows]
