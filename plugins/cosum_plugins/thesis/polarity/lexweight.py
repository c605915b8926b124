"""Veverka 2018, 5.1: Σ w_i / i, with i the word's position from 1."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cosum import Floats
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.thesis.polarity.lex import Lex


@dataclass
class LexWeight(Lex):
    """The lexicon's words in a sentence, each divided by its position."""

    # As for `lex`, with the word in fifth place.
    log_odds: ClassVar[float] = 5 * Lex.log_odds

    def weigh(self, scores: Floats, opinions: Opinions) -> Floats:
        tokens = opinions.words.tokens
        words_before = np.append(0, np.cumsum(tokens.is_word[tokens.ids]))
        positions = words_before[opinions.start] - words_before[tokens.starts[opinions.owner]] + 1
        weighed: Floats = scores / positions
        return weighed
