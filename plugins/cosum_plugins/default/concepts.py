"""Does this passage say what that quote says? Unlike a cosine, the question has a direction."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from cosum import (
    Candidates,
    Floats,
    Ints,
    Matrix,
    Passages,
    Similarity,
    hookimpl,
    option,
    unit_rows,
)
from cosum_plugins.default.confidence import confidence
from cosum_plugins.default.mentions import fillers, mentions_of
from cosum_plugins.shared.text.phrases import ranges

# Against 1 for a thing; by side, complaints first. "Great staff" nearly says "friendly staff",
# while "bad soup" does not say "cold soup".
QUALITY_WEIGHT = (0.9, 1.0, 0.6)
WHOLE_WEIGHT = 0.2
LONE_WEIGHT = 0.4
TERM_POWER = 0.25
FILLER_WEIGHT = 0.25
TIE_POWER = 2
UNSAID_WEIGHT = 1.5
DOUBT = ((0.55, 0.85), (0.85, 1.0))
WHOLE_FOCUS = 0.3


@dataclass
class Concepts:
    """How much of a quote's content a passage has, with synonyms joined."""

    same_point: float = option(0.6, "The nearness from which a passage is evidence.", min=0, max=1)

    @hookimpl
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        return Coverage(candidates.passages.derived(_shared), candidates.rows, self.same_point)


@dataclass(frozen=True)
class _Shared:
    """The mentions of concepts that two passages or more have. Passage i's begin at `starts[i]`."""

    starts: Ints
    concept: Ints
    share: Floats
    tie: Floats
    focus: Floats


def _shared(passages: Passages) -> _Shared:
    mentions = mentions_of(passages)
    uses = np.bincount(mentions.concept)[mentions.concept]
    # A word that one passage alone has is more often a detail than the point.
    weight = (1 - (1 - LONE_WEIGHT) / np.sqrt(uses)) * _term_weights(passages)[mentions.term]
    # "Friendly and helpful" is hardly more to agree with than "friendly".
    qualities = np.bincount(mentions.passage, mentions.is_quality)[mentions.passage].clip(1)
    side = np.sign(passages.polarity).astype(np.int64)[mentions.passage]
    weight *= np.where(
        mentions.is_quality, np.take(QUALITY_WEIGHT, side + 1) / np.sqrt(qualities), 1
    )
    weight[mentions.is_whole] = WHOLE_WEIGHT
    weight *= mentions.tie**TIE_POWER
    # If no concept is tied to the verdict, the passage's point lies in words that none stands for.
    firsts = np.flatnonzero(np.diff(mentions.passage, prepend=-1))
    unsaid = UNSAID_WEIGHT * (1 - np.maximum.reduceat(mentions.tie, firsts))
    unsaid /= np.bincount(mentions.passage, ~mentions.is_whole).clip(1) ** 3
    # "The same old films" says more than "films", though no concept holds it.
    unsaid += (
        FILLER_WEIGHT
        * passages.derived(fillers)
        * (np.bincount(mentions.passage, ~mentions.is_whole) > 0)
    )
    share = weight / (np.bincount(mentions.passage, weight) + unsaid)[mentions.passage]
    tie = mentions.tie * np.interp(passages.derived(confidence), *DOUBT)[mentions.passage]
    # Whatever else it says, praise of "this kettle" is praise of the kettle.
    focus = np.maximum(share, WHOLE_FOCUS * mentions.is_whole)
    kept = np.flatnonzero(uses > 1)
    starts = np.searchsorted(mentions.passage[kept], np.arange(len(passages) + 1))
    columns = (column[kept].astype(np.float32) for column in (share, tie, focus))
    return _Shared(starts, mentions.concept[kept], *columns)


def _term_weights(passages: Passages) -> Floats:
    """The weighting stage's mean for each term, around 1 and tempered; 1 for term -1."""
    weights, size = passages.weights, len(passages.terms)
    totals = np.bincount(weights.indices, np.abs(weights.data), size)
    means = totals / np.maximum(np.bincount(weights.indices, minlength=size), 1)
    typical = totals.sum() / max(weights.nnz, 1) or 1
    return np.append((means / typical).clip(0.25, 2) ** TERM_POWER, 1)


class Coverage(Similarity):
    """The share of the quote that the passage has, less a little if the passage is about more."""

    def __init__(self, shared: _Shared, rows: Ints, same_point: float) -> None:
        self._shared, self.same_point = shared, same_point
        self._starts, self._ends = shared.starts[rows], shared.starts[rows + 1]
        concepts = shared.concept[self._starts.min() : self._ends.max()]
        self._lowest = int(concepts.min()) if len(concepts) else 0
        self._width = int(concepts.max(initial=0)) - self._lowest + 1

    def __len__(self) -> int:
        return len(self._starts)

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        row, mention, concept = self._mentions(slice(None))
        entries = (self._shared.share[mention].astype(np.float64), (row, concept))
        return unit_rows(csr_array(entries, shape=(len(self), self._width)))

    def _mentions(self, rows: Ints | slice) -> tuple[Ints, Ints, Ints]:
        row, mention = ranges(self._starts[rows], self._ends[rows])
        return row, mention, self._shared.concept[mention] - self._lowest

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        quote, quote_mention, quote_concept = self._mentions(quotes)
        row, mention, concept = self._mentions(slice(None) if passages is None else passages)
        # Dense, but only over what a quote shares with a passage other than itself. All other
        # concepts fall in column 0, which is left out. So a quote is not quite near itself.
        holder = np.full(self._width, -1)
        holder[concept] = mention
        is_shared = np.bincount(concept, minlength=self._width)[quote_concept] > (
            holder[quote_concept] == quote_mention
        )
        used = np.zeros(self._width, dtype=bool)
        used[quote_concept[is_shared]] = True
        column, columns = used.cumsum() * used, np.count_nonzero(used) + 1

        shares, marks = np.zeros((2, len(quotes), columns), dtype=np.float32)
        cells = (quote, column[quote_concept])
        shares[cells], marks[cells] = self._shared.share[quote_mention], 1
        size = len(self) if passages is None else len(passages)
        ties, focus = np.zeros((2, columns, size), dtype=np.float32)
        cells = (column[concept], row)
        ties[cells], focus[cells] = self._shared.tie[mention], self._shared.focus[mention]
        nearness: Floats = shares[:, 1:] @ ties[1:]
        nearness *= np.sqrt(np.sqrt(np.minimum(marks[:, 1:] @ focus[1:], 1)))
        return nearness.T
