"""Which passages say what a theme's examples say?"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from cosum import Floats, Ints, Passages
from cosum_plugins.analysis.themes.cosines import Vectors, cosines
from cosum_plugins.analysis.themes.file import Theme
from cosum_plugins.default.concepts import concept_vectors
from cosum_plugins.default.meaning.model import readings_of
from cosum_plugins.shared.text.words import Words, words_of

# A theme with no side stays off the one side only if it is this surely of the other.
SURE_SIDE = 0.8


class Examples:
    """Some themes' texts, read as passages with a batch's terms."""

    def __init__(self, batch: Passages, themes: Sequence[Theme]) -> None:
        texts = sorted({text for theme in themes for text in (*_texts(theme), *theme.misses)})
        column = pl.Series("text", texts, dtype=pl.String)
        tokens = batch.locale.tokenize(column)
        term_by_stem = dict(zip(words_of(batch).keys.tolist(), batch.term_of.tolist(), strict=True))
        stems = Words(tokens, batch.locale).keys.tolist()
        term_of = np.array([term_by_stem.get(stem, -1) for stem in stems], dtype=np.int64)
        passages = Passages(batch.locale, column.to_frame(), tokens, batch.terms, term_of)
        passages.weights = batch.weights
        self._batch, self._passages = batch, passages
        self._places = {text: place for place, text in enumerate(texts)}

    def sides(self, theme: Theme) -> tuple[int, ...]:
        """A theme with no side has the one that its texts read as; "Delivery" has both."""
        if theme.side:
            return (theme.side,)
        if (chances := self._passages.derived(_side_chances)) is None:
            return 1, -1
        mean = chances[[self._places[text] for text in _texts(theme)]].mean(axis=0)
        return tuple(side for side in (1, -1) if mean[1 - side] < SURE_SIDE)

    def nearest(self, rows: Ints, product: Ints, themes: Sequence[Theme]) -> tuple[Ints, Floats]:
        """For these rows of the batch: the place of the nearest theme, and how near that is.

        A near miss is a rival of its own, whose place is after those of the themes.
        """
        rivals = [*map(_texts, themes), *((miss,) for theme in themes for miss in theme.misses)]
        places = np.array([self._places[text] for texts in rivals for text in texts])
        own, examples = _vectors(self._batch, rows), _vectors(self._passages, places)
        takers, nearness = [], []
        for table in cosines(own, product, examples, np.array([*map(len, rivals)])):
            table = table.round(5)
            takers.append(table.argmax(axis=1))
            nearness.append(table.max(axis=1))
        return np.concatenate(takers), np.concatenate(nearness)


def _texts(theme: Theme) -> tuple[str, ...]:
    return (*theme.examples, theme.name)


def _side_chances(passages: Passages) -> Floats | None:
    return readings.sides if (readings := readings_of(passages)) else None


def _vectors(passages: Passages, rows: Ints) -> Vectors:
    readings = readings_of(passages)
    meanings = readings.steps[rows] if readings else None
    return Vectors(meanings, passages.derived(concept_vectors)[rows])
