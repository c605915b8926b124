"""Luo, Ma, He and Shi: rank sentences by a regression on entropy and relevance features."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from cosum import Candidates, FixedScores, Importance, hookimpl, option
from cosum_plugins.papers.regression.model import SHIPPED, Model, load_model
from cosum_plugins.shared.scores import by_largest


@dataclass
class Regression:
    """The ROUGE-2 precision that a trained model expects of a passage."""

    regressor: Literal["linear", "elm"] = option(
        "linear", "Least squares, or an extreme learning machine."
    )
    model: Path | None = option(
        None, "A file from `cosum train regression`. By default, the model trained on GUM."
    )
    _model: Model | None = field(default=None, init=False)

    @hookimpl
    def cosum_fit(self) -> None:
        # Read here, so that it travels to workers, which may not have the file.
        self._loaded()

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        model = self._loaded()
        expected = model.predict(model.features.table(candidates), self.regressor)
        return FixedScores(by_largest((expected - expected.min()).round(12)))

    def _loaded(self) -> Model:
        self._model = self._model or load_model(self.model or SHIPPED)
        return self._model
