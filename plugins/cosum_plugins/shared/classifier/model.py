"""A trained polarity model and its file."""

import zipfile
from dataclasses import dataclass
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from cosum import ConfigError, Floats, Locale
from cosum_plugins.shared.classifier.features import Block
from cosum_plugins.shared.text.keys import KeyIndex, Keys

MODEL_VERSION = 1
CLASSES = ("negative", "neutral", "positive")
NEGATIVE, NEUTRAL, POSITIVE = range(3)


@dataclass(frozen=True, eq=False)
class Model:
    """`kind` names the plugin whose features it weighs. `weights` is sorted `keys` by CLASSES."""

    kind: str
    locale: str
    keys: Keys
    weights: Floats
    bias: Floats

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.kind, self.locale, self.keys, self.weights, self.bias)

    @cached_property
    def _lookup(self) -> tuple[KeyIndex, Floats]:
        unknown = np.zeros((1, self.weights.shape[1]))
        return KeyIndex(self.keys), np.vstack([self.weights, unknown], dtype=np.float32)

    def logits(self, blocks: list[Block]) -> Floats:
        index, weights = self._lookup
        total: Floats = self.bias.astype(np.float64)
        for matrix, roles in blocks:
            slots = [weights.take(index.find(keys), axis=0) for keys in roles]
            total = total + matrix @ sum(slots[1:], slots[0])
        return total

    def plus(self, other: "Model") -> "Model":
        """The model whose logits are the two models' summed."""
        keys, place = np.unique(np.concatenate([self.keys, other.keys]), return_inverse=True)
        weights = np.zeros((len(keys), len(CLASSES)), dtype=np.float32)
        np.add.at(weights, place, np.concatenate([self.weights, other.weights]))
        return Model(self.kind, self.locale, keys, weights, self.bias + other.bias)

    def save(self, stream: BinaryIO) -> None:
        np.savez(
            stream,
            version=MODEL_VERSION,
            kind=self.kind,
            locale=self.locale,
            keys=self.keys,
            weights=self.weights.astype(np.float16),
            bias=self.bias,
        )


def _parse(content: bytes, path: Path) -> Model:
    try:
        with np.load(BytesIO(content), allow_pickle=False) as file:
            if (version := int(file["version"])) != MODEL_VERSION:
                raise ConfigError(
                    f"{path} is a model of version {version}; this cosum reads {MODEL_VERSION}."
                )
            return Model(
                str(file["kind"]), str(file["locale"]), file["keys"], file["weights"], file["bias"]
            )
    except (ValueError, KeyError, TypeError, OSError, EOFError, zipfile.BadZipFile):
        raise ConfigError(f"{path} is not a model written by `cosum train polarity`.") from None


@lru_cache(maxsize=16)
def _shipped(locale: Locale, name: str) -> Model | None:
    content = locale.read(name)
    return None if content is None else _parse(content, locale.paths[name])


def load_model(kind: str, locale: Locale, path: Path | None) -> Model | None:
    """The model at `path`, else the locale's own if it has one."""
    model = _parse(path.read_bytes(), path) if path else _shipped(locale, f"{kind}.npz")
    source = path or locale.paths.get(f"{kind}.npz")
    if model and model.kind != kind:
        raise ConfigError(f"{source} is a model for the plugin '{model.kind}', not '{kind}'.")
    if model and model.locale.split("-")[0] != locale.code.split("-")[0]:
        raise ConfigError(
            f"{source} was trained for the locale '{model.locale}', but some reviews are in "
            f"'{locale.code}'. To use it for all of them, pass --locale {model.locale}."
        )
    return model
