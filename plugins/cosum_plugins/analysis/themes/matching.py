"""Which passages say what a theme's examples say?"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from cosum import Candidates, Floats, Ints, Passages, Sparse
from cosum_plugins.analysis.themes.file import Theme
from cosum_plugins.default.concepts import blend, concept_vectors
from cosum_plugins.default.groups import unit_sums
from cosum_plugins.default.meaning.model import readings_of
from cosum_plugins.shared.text.words import Words, words_of

# A theme with no side stays off the one side only if it is this surely of the other.
SURE_SIDE = 0.8


class Book(Protocol):
    themes: tuple[Theme, ...]
    same_theme: float

    def __hash__(self) -> int: ...


class _Examples(NamedTuple):
    """All the themes' texts as passages with the batch's terms, and the place of each text."""

    passages: Passages
    words: Sparse
    places: dict[str, int]


def _texts(theme: Theme) -> tuple[str, ...]:
    return (*theme.examples, theme.name)


def _examples(batch: Passages, book: Book) -> _Examples:
    texts = sorted({text for theme in book.themes for text in (*_texts(theme), *theme.misses)})
    tokens = batch.locale.tokenize(pl.Series(texts, dtype=pl.String))
    term_by_stem = dict(zip(words_of(batch).keys.tolist(), batch.term_of.tolist(), strict=True))
    stems = Words(tokens, batch.locale).keys.tolist()
    term_of = np.array([term_by_stem.get(stem, -1) for stem in stems], dtype=np.int64)
    passages = Passages(batch.locale, pl.DataFrame({"text": texts}), tokens, batch.terms, term_of)
    passages.weights = batch.weights
    return _Examples(passages, concept_vectors(passages), {t: n for n, t in enumerate(texts)})


def sides_of(batch: Passages, book: Book) -> dict[Theme, tuple[int, ...]]:
    """A theme with no side has the one that its texts read as; "Delivery" has both."""
    sides: dict[Theme, tuple[int, ...]] = {
        theme: (theme.side,) if theme.side else (1, -1) for theme in book.themes
    }
    if book.themes and (
        readings := readings_of((examples := batch.derived(_examples, book)).passages)
    ):
        for theme in (theme for theme in book.themes if not theme.side):
            chances = readings.sides[[examples.places[text] for text in _texts(theme)]].mean(axis=0)
            sides[theme] = tuple(side for side in (1, -1) if chances[1 - side] < SURE_SIDE)
    return sides


def match(
    candidates: Candidates, side: int, themes: Sequence[Theme], book: Book
) -> list[tuple[Ints, Floats]]:
    """For each theme: the candidates of this side that it takes, and how near each is."""
    rows = np.flatnonzero(candidates.on_side(side))
    if not themes or not len(rows):
        return [(rows[:0], np.zeros(0))] * len(themes)
    batch = candidates.passages
    examples = batch.derived(_examples, book)
    # A near miss is a rival of its own, which takes passages and shows none.
    rivals = [*map(_texts, themes), *((miss,) for theme in themes for miss in theme.misses)]
    places = [examples.places[text] for texts in rivals for text in texts]
    members = np.repeat(np.eye(len(rivals), dtype=np.float32), [*map(len, rivals)], axis=0)

    own = candidates.rows[rows]
    words = csr_array(vstack([batch.derived(concept_vectors)[own], examples.words[places]]))
    parts = [(readings_of(batch), own), (readings_of(examples.passages), np.array(places))]
    meanings = [readings.steps[some] for readings, some in parts if readings]
    similarity = blend(
        np.vstack(meanings) if meanings else None, words, np.zeros(words.shape[0], int), 0
    )
    table = similarity.between(None, np.arange(len(rows), len(similarity)))
    cosines = (table[: len(rows)] @ unit_sums(members, table[len(rows) :] @ members)).round(5)
    nearness = cosines.max(axis=1)
    taker = np.where(nearness >= book.same_theme, cosines.argmax(axis=1), -1)
    return [(rows[taker == place], nearness[taker == place]) for place in range(len(themes))]
