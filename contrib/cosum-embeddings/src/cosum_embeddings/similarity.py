"""Cosines between sentence vectors, each made when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cosum import Candidates, Floats, Ints, Matrix, Passages, Similarity, hookimpl, number, option
from cosum_embeddings.encoder import Encoder, Pooling, load_encoder
from cosum_embeddings.model import DEFAULT_MODEL, check_language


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
    same_point: float = option(0.6, "The cosine from which a passage is evidence.", min=0, max=1)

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
        return _Cosines(store, candidates.rows, self.same_point)

    def _encoder(self) -> Encoder:
        return load_encoder(self.model, self.weights, self.pooling)


class _Store:
    """A batch's vectors. Each wording is encoded once, and one that is never compared, never."""

    def __init__(self, passages: Passages, encoder: Encoder, prefix: str) -> None:
        self._encoder, self._prefix = encoder, f"{prefix} " if prefix else ""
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
    def __init__(self, store: _Store, rows: Ints, same_point: float) -> None:
        self._store, self._rows, self.same_point = store, rows, same_point

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        return self._store[self._rows]

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        vectors = self.vectors if passages is None else self._store[self._rows[passages]]
        return np.asarray(vectors @ self._store[self._rows[quotes]].T)
