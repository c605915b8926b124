"""What kind of passage is it: a reason, a bare verdict or a request?"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cosum import Floats, Mask, Passages, hookimpl
from cosum_plugins.default.meaning.model import readings_of
from cosum_plugins.shared.text.concepts import concept_spans, names_whole


@dataclass
class Kinds:
    """Bare verdicts and requests, as the locale's model of meaning reads them."""

    @hookimpl
    def cosum_mark(self, passages: Passages) -> Mapping[str, Mask]:
        marks = {"verdict": (passages.derived(_specificity) < 0.5) & (passages.polarity != 0)}
        if readings := readings_of(passages):
            marks["request"] = (readings.request > 0.5) & (passages.polarity < 0)
        return marks


def _specificity(passages: Passages) -> Floats:
    """The chance that a passage, if it has an opinion, gives a reason."""
    if readings := readings_of(passages):
        specific, bare = (readings.kinds[:, n] + readings.kinds[:, n + 1] for n in (0, 2))
        return np.asarray(specific / (specific + bare + 1e-9))
    owner = passages.tokens.owner[passages.derived(concept_spans).start]
    return np.bincount(owner, ~passages.derived(names_whole), len(passages)).clip(max=1)


def sureness(passages: Passages) -> Floats:
    """The chance that a passage has both the side and the kind that it was given."""
    specific = passages.derived(_specificity)
    kind = np.where(passages.marks["verdict"], 1 - specific, specific)
    return np.where(passages.polarity == 0, 1, kind * np.abs(passages.polarity))
