"""Veverka 2018, 9.4: a binary maximum-entropy classifier on unigrams."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cosum import ConfigError, Floats, Passages, hookimpl, option
from cosum_plugins.shared.classifier.features import unigram_features
from cosum_plugins.shared.classifier.model import NEGATIVE, POSITIVE, Model, load_model
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.thesis.polarity.scaling import Scaled


@dataclass
class MaxEnt(Scaled):
    """A binary maximum-entropy classifier on unigrams."""

    model: Path | None = option(None, "A model from `cosum train polarity --for maxent`.")
    _own: Model | None = field(default=None, init=False, repr=False)

    @hookimpl
    def cosum_fit(self, passages: Passages) -> None:
        # Read here, so that workers on other machines need not have the file.
        self._own = load_model("maxent", passages.locale, self.model) if self.model else None

    @hookimpl
    def cosum_polarity(self, passages: Passages) -> Floats:
        model = self._own or load_model("maxent", passages.locale, self.model)
        if model is None:
            raise ConfigError(
                f"The locale '{passages.locale.code}' has no maxent.npz. Make one with `cosum "
                "train polarity --for maxent`, or choose another polarity with --plugin lex."
            )
        logits = model.logits(unigram_features(opinions_of(passages)))
        log_odds = logits[:, POSITIVE] - logits[:, NEGATIVE]
        return self.scaled(np.tanh(log_odds / 2), log_odds, passages)
