"""Texts to unit vectors, with a transformer on ONNX Runtime."""

import os
from functools import lru_cache
from typing import Literal

import numpy as np

from cosum import ConfigError, Floats, Ints, unit_rows
from cosum_embeddings.model import fetch

Pooling = Literal["mean", "cls"]

MOST_TOKENS = 128
TOKENS_PER_RUN = 1024


class Encoder:
    def __init__(self, model: str, weights: str, pooling: Pooling) -> None:
        # ONNX Runtime reads this as it loads; the call is for builds that use Windows' tracing.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        tokenizer_file, weights_file = fetch(model, "tokenizer.json"), fetch(model, weights)
        settings = onnxruntime.SessionOptions()
        # Threads that spin while they wait would starve cosum's other workers.
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer_file)).compile()
            self._session = onnxruntime.InferenceSession(
                weights_file, settings, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library's errors have a narrower base
            raise ConfigError(
                f"The model '{model}' cannot be loaded: {error} "
                f"Check that {weights} is an ONNX file and that tokenizer.json is whole."
            ) from None
        self._truncation, self._pooling = Truncation(MOST_TOKENS), pooling
        self.width = self._run(np.array(self._tokenize(["a"]))).shape[1]

    def encode(self, texts: list[str]) -> Floats:
        """Texts of equal length run together, so no time goes on padding."""
        ids = self._tokenize(texts)
        lengths = np.array([*map(len, ids)])
        vectors = np.zeros((len(texts), self.width), dtype=np.float32)
        for length in np.unique(lengths[lengths > 0]):
            alike, step = np.flatnonzero(lengths == length), TOKENS_PER_RUN // length
            for rows in np.split(alike, range(step, len(alike), step)):
                vectors[rows] = self._run(np.array([ids[row] for row in rows]))
        return np.asarray(unit_rows(vectors))

    def _tokenize(self, texts: list[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch(texts, padding=None, truncation=self._truncation)
        return [encoding.ids for encoding in encodings]

    def _run(self, ids: Ints) -> Floats:
        ids = ids.astype(np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        wanted = {node.name: inputs[node.name] for node in self._session.get_inputs()}
        states: Floats = self._session.run(None, wanted)[0]
        if states.ndim == 2:  # the model pools by itself
            return states
        return states.mean(axis=1) if self._pooling == "mean" else states[:, 0]


@lru_cache(maxsize=2)
def load_encoder(model: str, weights: str, pooling: Pooling) -> Encoder:
    """One for each process. A session cannot be pickled, so the plugin holds only its name."""
    return Encoder(model, weights, pooling)
