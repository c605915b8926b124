"""Count the themes of a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import ClassVar

import numpy as np

from cosum import Candidates, ConfigError, Floats, Ints, Mask, Passages, Recipe, hookimpl, option
from cosum_plugins.analysis.themes.file import Theme, read_themes
from cosum_plugins.analysis.themes.matching import Examples
from cosum_plugins.default.quotability import merit
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.words import words_of


@dataclass(eq=False)
class Codebook:
    """Your own themes: the passages that are like their examples, or that have their words."""

    file: Path | None = option(None, "A TOML file of themes. --themes sets it.")
    same_theme: float = option(0.4, "The cosine from which a passage counts.", min=0, max=1)
    themes: tuple[Theme, ...] = field(default=(), init=False, repr=False)
    many_entities: ClassVar = True

    def __post_init__(self) -> None:
        if self.file is None:
            raise ConfigError("Name the file of themes with --themes FILE.")
        self.themes = tuple(read_themes(self.file))

    @hookimpl
    def cosum_themes(self, candidates: Candidates) -> Sequence[tuple[str | None, int, Ints]]:
        if not len(candidates):
            return []
        return [
            (None if theme.hide else theme.name, side, members)
            for rows, themes in _by_themes(candidates, candidates.passages.derived(_in_force, self))
            for theme, side, members in self._found(candidates, rows, themes)
        ]

    def _found(
        self, candidates: Candidates, among: Ints, themes: list[Theme]
    ) -> Iterator[tuple[Theme, int, Ints]]:
        batch, signs = candidates.passages, np.sign(candidates.polarity[among])
        for theme in (theme for theme in themes if theme.words):
            has_word = batch.derived(_mentions, theme.words)[candidates.rows[among]]
            rows = among[has_word & ((signs == theme.side) | (not theme.side))]
            for _, members in _points(candidates, rows, 0 * rows, np.ones(len(rows))):
                yield theme, theme.side, members
        if not (themes := [theme for theme in themes if not theme.words]):
            return
        examples = batch.derived(_examples, self)
        for side in (1, -1):
            rivals = [theme for theme in themes if side in examples.sides(theme)]
            if rivals and len(rows := among[signs == side]):
                product = np.unique(candidates.entity[rows], return_inverse=True)[1]
                taker, nearness = examples.nearest(candidates.rows[rows], product, rivals)
                taken = (nearness >= self.same_theme) & (taker < len(rivals))
                for place, members in _points(
                    candidates, rows[taken], taker[taken], nearness[taken]
                ):
                    yield rivals[place], side, members


def _in_force(batch: Passages, book: Codebook) -> list[Theme]:
    entities, locales = {None, *batch.frame["entity"].unique()}, (None, batch.locale.code)
    return [t for t in book.themes if t.entity in entities and t.locale in locales]


def _examples(batch: Passages, book: Codebook) -> Examples:
    return Examples(batch, batch.derived(_in_force, book))


def _by_themes(candidates: Candidates, themes: list[Theme]) -> Iterator[tuple[Ints, list[Theme]]]:
    """The candidates that have the same themes: each entity's with its own, then all the others."""
    places: dict[str | None, list[int]] = defaultdict(list)
    for place, theme in enumerate(themes):
        places[theme.entity].append(place)
    starts, is_other = candidates.starts, np.ones(len(candidates), dtype=bool)
    names = candidates.passages.frame["entity"].gather(candidates.rows[starts[:-1]])
    for name, (start, end) in zip(names, pairwise(starts), strict=True):
        if name in places:
            is_other[start:end] = False
            yield np.arange(start, end), [themes[n] for n in sorted(places[name] + places[None])]
    yield np.flatnonzero(is_other), [themes[n] for n in places[None]]


def _mentions(passages: Passages, words: tuple[str, ...]) -> Mask:
    starts = Phrases(words, passages.locale).match(words_of(passages)).start
    return np.bincount(passages.tokens.owner[starts], minlength=len(passages)) > 0


def _points(
    candidates: Candidates, rows: Ints, theme: Ints, nearness: Floats
) -> Iterator[tuple[int, Ints]]:
    """For each `theme` and entity, its rows, the clearest first."""
    order = np.lexsort((-merit(candidates, rows, nearness), candidates.entity[rows], theme))
    rows, theme = rows[order], theme[order]
    key = theme * len(candidates) + candidates.entity[rows]
    for start, end in pairwise(np.flatnonzero(np.diff(key, prepend=-1, append=-1)).tolist()):
        yield theme[start], rows[start:end]


def codebook_of(recipe: Recipe) -> Codebook | None:
    book = getattr(recipe.chosen.get("themes"), "plugin", None)
    return book if isinstance(book, Codebook) else None


def shown_names(recipe: Recipe) -> list[str]:
    """The names of the file's themes that are not hidden, in its order."""
    book = codebook_of(recipe)
    return list(dict.fromkeys(t.name for t in book.themes if not t.hide)) if book else []
