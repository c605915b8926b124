"""What kind of passage is it: a reason, a bare verdict or a request?"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cosum import Floats, Mask, Passages, hookimpl
from cosum_plugins.default.meaning.model import Readings, prepared_readings, readings_of
from cosum_plugins.shared.text.concepts import concept_spans, names_whole
from cosum_plugins.shared.text.keys import pair


@dataclass
class Kinds:
    """Bare verdicts and requests, as the locale's model of meaning reads them."""

    @hookimpl
    def cosum_prepare(self, passages: Passages) -> Mapping[str, Readings]:
        return prepared_readings(passages)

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
        return _evened(specific / (specific + bare + 1e-9), passages)
    owner = passages.tokens.owner[passages.derived(concept_spans).start]
    return np.bincount(owner, ~passages.derived(names_whole), len(passages)).clip(max=1)


def _evened(values: Floats, passages: Passages) -> Floats:
    """The mean over a product's passages with the same side and concepts. Whether "Excellent
    coffee" gives a reason depends on the product, and "The coffee is excellent" helps to tell."""
    start, _, concept = passages.derived(concept_spans)
    keys = np.zeros(len(passages), dtype=np.uint64)
    marks = concept.astype(np.uint64) + np.uint64(1)
    np.add.at(keys, passages.tokens.owner[start], pair(marks, marks) ** 2)
    rows = np.flatnonzero(keys)
    side = (3 * passages.entity + np.sign(passages.polarity) + 1).astype(np.uint64)
    alike = np.unique(pair(side, keys)[rows], return_inverse=True)[1]
    values[rows] = (np.bincount(alike, values[rows]) / np.bincount(alike))[alike]
    return values


def sureness(passages: Passages) -> Floats:
    """The chance that a passage has both the side and the kind that it was given."""
    specific = passages.derived(_specificity)
    kind = np.where(passages.marks["verdict"], 1 - specific, specific)
    return np.where(passages.polarity == 0, 1, kind * np.abs(passages.polarity))
