"""Veverka 2018, 5.1 and 9.4.1: Σ w_i over a sentence's words that are in the lexicon."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cosum import Floats, Passages, hookimpl, option
from cosum_plugins.shared.text.opinions import Opinions, opinions_of
from cosum_plugins.thesis.polarity.scaling import Scaled

ROUNDING = 1e-9


@dataclass
class Lex(Scaled):
    """The lexicon's positive words in a sentence, less its negative words."""

    # What a sum of 1 says for its side: one word is right about four times in five.
    log_odds: ClassVar[float] = 1.5

    graded: bool = option(False, "Use the lexicon's scores from -2 to 2, not just their signs.")
    negation: bool = option(False, "Turn round a word that a negator governs, as in 'not good'.")

    @hookimpl
    def cosum_polarity(self, passages: Passages) -> Floats:
        opinions = opinions_of(passages)
        scores = opinions.signed if self.negation else opinions.score
        sums = opinions.total(self.weigh(scores if self.graded else np.sign(scores), opinions))
        # Words that cancel out must leave no trace, which would put the sentence on a side.
        sums[np.abs(sums) < ROUNDING] = 0
        return self.scaled(sums, sums * self.log_odds, passages)

    def weigh(self, scores: Floats, opinions: Opinions) -> Floats:
        """What each hit adds to its sentence's sum."""
        return scores
