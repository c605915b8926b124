"""A linear model and an extreme learning machine (ELM) on the same features, and their file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from cosum import ConfigError, Floats
from cosum_plugins.papers.regression.features import Features, deviations

MODEL_KIND = "cosum regression"
MODEL_VERSION = 1
SHIPPED = Path(__file__).with_name("gum.json")
_ARRAYS = ("mean", "deviation", "linear", "hidden", "elm")
# Directions this much weaker than the strongest are collinear features, not signal.
_RANK_TOLERANCE = 1e-10


@dataclass(frozen=True)
class Elm:
    """How the extreme learning machine is built."""

    hidden: int = 50
    ridge: float = 0.0
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Model:
    """The last entry of `linear` is the intercept, and the last row of `hidden` the biases."""

    features: Features
    mean: Floats
    deviation: Floats
    linear: Floats
    hidden: Floats
    elm: Floats

    def predict(self, table: Floats, regressor: str) -> Floats:
        inputs = _inputs(table, self.mean, self.deviation)
        if regressor == "linear":
            return inputs @ self.linear
        return _sigmoid(inputs @ self.hidden) @ self.elm

    def to_json(self) -> bytes:
        content = {"kind": MODEL_KIND, "version": MODEL_VERSION, "features": asdict(self.features)}
        content |= {name: getattr(self, name).round(10).tolist() for name in _ARRAYS}
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def fit(features: Features, table: Floats, targets: Floats, elm: Elm) -> Model:
    mean, deviation = table.mean(axis=0), deviations(table)
    inputs = _inputs(table, mean, deviation)
    hidden = np.random.default_rng(elm.seed).uniform(-1, 1, (inputs.shape[1], elm.hidden)).round(4)
    # A ridge is least squares with one more row for each weight, which pulls it towards 0.
    units = np.vstack([_sigmoid(inputs @ hidden), np.sqrt(elm.ridge) * np.eye(elm.hidden)])
    output = np.linalg.lstsq(units, np.pad(targets, (0, elm.hidden)), _RANK_TOLERANCE)[0]
    linear = np.linalg.lstsq(inputs, targets, _RANK_TOLERANCE)[0]
    return Model(features, mean, deviation, linear, hidden, output)


def load_model(path: Path) -> Model:
    not_a_model = ConfigError(f"{path} is not a model written by `cosum train regression`.")
    try:
        content = json.loads(path.read_bytes())
        if content["kind"] != MODEL_KIND:
            raise not_a_model
        if content["version"] != MODEL_VERSION:
            raise ConfigError(
                f"{path} is a model of version {content['version']}; this cosum reads "
                f"{MODEL_VERSION}. Train it again with `cosum train regression`."
            )
        arrays = [np.array(content[name], dtype=np.float64) for name in _ARRAYS]
        model = Model(Features(**content["features"]), *arrays)
    except OSError as error:
        raise ConfigError(f"Cannot read the model {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise not_a_model from None
    width, units = len(model.features.names), model.elm.size
    shapes = [(width,), (width,), (width + 1,), (width + 1, units), (units,)]
    is_finite = all(np.isfinite(array).all() for array in arrays)
    if [array.shape for array in arrays] != shapes or not is_finite or model.deviation.min() <= 0:
        raise not_a_model
    return model


def _inputs(table: Floats, mean: Floats, deviation: Floats) -> Floats:
    return np.column_stack([(table - mean) / deviation, np.ones(len(table))])


def _sigmoid(values: Floats) -> Floats:
    # Through tanh, which cannot overflow.
    return np.asarray((1 + np.tanh(values / 2)) / 2)
