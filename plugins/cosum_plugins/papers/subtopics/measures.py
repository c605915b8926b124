"""How well cuts agree with reference boundaries."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Mask


@dataclass(frozen=True)
class Scores:
    """Precision and recall are pooled; Pk and WindowDiff, both errors, are means of documents."""

    documents: int
    precision: float
    recall: float
    f: float
    pk: float
    windowdiff: float


def window_errors(reference: Mask, found: Mask) -> tuple[float, float]:
    """Pk and WindowDiff. The masks say which of a document's gaps between units are cut."""
    from nltk.metrics.segmentation import pk, windowdiff

    window = max(1, round((len(reference) + 1) / (int(reference.sum()) + 1) / 2))
    cuts = reference.tolist(), found.tolist()
    return pk(*cuts, window, boundary=True), windowdiff(*cuts, window, boundary=True)


def score(references: Sequence[Mask], found: Sequence[Mask]) -> Scores:
    """Each document must have a gap."""
    true, guessed = np.concatenate(references), np.concatenate(found)
    hits, wanted, made = (int(cuts.sum()) for cuts in (true & guessed, true, guessed))
    errors = [window_errors(*pair) for pair in zip(references, found, strict=True)]
    pk, windowdiff = np.mean(errors, axis=0).tolist()
    f = 2 * hits / max(wanted + made, 1)
    return Scores(len(references), hits / max(made, 1), hits / max(wanted, 1), f, pk, windowdiff)
