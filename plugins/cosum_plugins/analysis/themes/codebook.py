"""Count the themes of a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cosum import Candidates, ConfigError, Floats, Ints, Mask, Passages, Recipe, hookimpl, option
from cosum_plugins.analysis.themes.file import Theme, read_themes
from cosum_plugins.analysis.themes.matching import match, sides_of
from cosum_plugins.default.quotability import merit
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.words import words_of


@dataclass(eq=False)
class Codebook:
    """Your own themes: the passages that are like their examples, or that have their words."""

    file: Path | None = option(None, "A TOML file of themes. --themes sets it.")
    same_theme: float = option(0.4, "The cosine from which a passage counts.", min=0, max=1)
    themes: tuple[Theme, ...] = field(default=(), init=False, repr=False)

    def __post_init__(self) -> None:
        if self.file is None:
            raise ConfigError("Name the file of themes with --themes FILE.")
        self.themes = tuple(read_themes(self.file))

    @hookimpl
    def cosum_themes(self, candidates: Candidates) -> Sequence[tuple[str | None, int, Ints]]:
        passages = candidates.passages
        entity = passages.frame["entity"].item(int(candidates.rows[0])) if len(candidates) else None
        language = passages.locale.code
        own = [
            t for t in self.themes if t.entity in (None, entity) and t.locale in (None, language)
        ]
        found: list[tuple[Theme, int, Ints, Floats]] = []
        for theme in (theme for theme in own if theme.words):
            has_word = passages.derived(_mentions, theme.words)[candidates.rows]
            rows = np.flatnonzero(has_word & candidates.on_side(theme.side))
            found.append((theme, theme.side, rows, np.ones(len(rows))))
        sides = passages.derived(sides_of, self)
        for side in (1, -1):
            rivals = [theme for theme in own if not theme.words and side in sides[theme]]
            matches = match(candidates, side, rivals, self)
            found += [(theme, side, *one) for theme, one in zip(rivals, matches, strict=True)]
        return [
            (None if theme.hide else theme.name, side, _clearest_first(candidates, rows, nearness))
            for theme, side, rows, nearness in found
        ]


def _mentions(passages: Passages, words: tuple[str, ...]) -> Mask:
    starts = Phrases(words, passages.locale).match(words_of(passages)).start
    return np.bincount(passages.tokens.owner[starts], minlength=len(passages)) > 0


def _clearest_first(candidates: Candidates, rows: Ints, nearness: Floats) -> Ints:
    return rows[np.argsort(-merit(candidates, rows, nearness), kind="stable")]


def codebook_of(recipe: Recipe) -> Codebook | None:
    book = getattr(recipe.chosen.get("themes"), "plugin", None)
    return book if isinstance(book, Codebook) else None


def shown_names(recipe: Recipe) -> list[str]:
    """The names of the file's themes that are not hidden, in its order."""
    book = codebook_of(recipe)
    return list(dict.fromkeys(t.name for t in book.themes if not t.hide)) if book else []
