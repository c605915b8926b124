"""Write a result's points as a themes file."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from cosum import ConfigError, Locale, Pipeline, Result
from cosum.cli import open_output
from cosum_plugins.analysis.themes.codebook import codebook_of
from cosum_plugins.analysis.themes.file import SIDES, THEMES_VERSION, Theme, as_toml
from cosum_plugins.default.meaning.model import STEPS, load_meaning
from cosum_plugins.shared.frames import points_of

EXAMPLES = 5
LONGEST_EXAMPLE = 160
HEAD = f"""\
# Rename a theme, move its examples to merge or split it, or add `hide = true`.
version = {THEMES_VERSION}
"""


def write_themes(path: Path, result: Result, pipeline: Pipeline) -> None:
    """The themes in use stay as they were written, comments too. The new points follow them."""
    book = codebook_of(pipeline.recipe)
    given, given_in = (book.themes, book.file) if book else ((), None)
    head = given_in.read_text("utf-8-sig").rstrip() + "\n" if given_in else HEAD
    if path.is_file() and path.stat().st_size and not (given_in and path.samefile(given_in)):
        raise ConfigError(
            f"Will not overwrite {path}: it may hold your edits. To add the new points to it, "
            "also name it in --themes. Otherwise remove it, or choose another name."
        )
    names = {(theme.name, entity) for theme in given for entity in (theme.entity, None)}
    parts = [head]
    for theme in _found(result, pipeline, {theme.name for theme in given}):
        name = theme.name
        while (name, theme.entity) in names or any(name == t.name and not t.entity for t in given):
            name += " (new)"
        names.add((name, theme.entity))
        parts.append(as_toml(replace(theme, name=name)))
    with open_output(path) as stream:
        stream.write("\n".join(parts).encode())


def _found(result: Result, pipeline: Pipeline, in_file: set[str]) -> list[Theme]:
    """The points that the file lacks. A product or a language is named if there are several."""
    points = points_of(result)
    passages = result.to_frame(evidence=True)["passage"]
    ends = points["evidence"].list.len().cum_sum()
    several = {key: result.frame[key].drop_nulls().n_unique() > 1 for key in ("entity", "locale")}
    locales = {code: pipeline.main_locale(code) for code in points["locale"].unique()}
    themes = []
    for point, end in zip(points.iter_rows(named=True), ends, strict=True):
        if point["theme"] not in in_file:
            locale = locales[point["locale"]]
            texts = pipeline.hooks.clean(passages[end - len(point["evidence"]) : end], locale)
            examples = _varied(point["text"], texts, locale)
            where = {key: point[key] for key in several if several[key]}
            side = SIDES.get(point["polarity"], 0)
            name = point["theme"] or point["text"].rstrip(".!。！ ") or point["text"]
            themes.append(Theme(name, side, examples, **where))
    for spare in getattr(result, "spare_points", ()):  # found at a cost, and beyond the budget
        if spare["name"] not in in_file:
            where = {key: spare[key] for key in several if several[key]}
            themes.append(Theme(spare["name"], spare["side"], tuple(spare["examples"]), **where))
    return themes


def _varied(quote: str, texts: pl.Series, locale: Locale) -> tuple[str, ...]:
    """The quote, and other wordings at even steps through the more typical half of its evidence."""
    others = texts.filter(texts.str.len_chars() <= LONGEST_EXAMPLE)
    letters = pl.concat([pl.Series([quote]), others]).str.to_lowercase().str.replace_all(r"\W", "")
    others = others.filter(letters.is_first_distinct()[1:])
    others = others.gather_every(1 + len(others) // 200)
    if len(others) >= EXAMPLES:
        if meaning := load_meaning(locale):
            vectors = meaning.read(locale.tokenize(others)).steps / STEPS
            others = others.gather(
                np.argsort(-(vectors @ vectors.sum(axis=0)).round(4), kind="stable")
            )
        typical = max(len(others) // 2, EXAMPLES - 1)
        others = others.gather(np.arange(EXAMPLES - 1) * typical // (EXAMPLES - 1))
    return (quote, *others)
