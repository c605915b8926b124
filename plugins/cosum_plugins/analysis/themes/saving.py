"""Write a result's points as a themes file."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from cosum import ConfigError, Floats, Ints, Locale, Pipeline, Result
from cosum.cli import open_output
from cosum_plugins.analysis.themes.codebook import codebook_of
from cosum_plugins.analysis.themes.file import SIDES, THEMES_VERSION, Theme, as_toml
from cosum_plugins.default.meaning.model import STEPS, load_meaning
from cosum_plugins.shared.frames import points_of, spans_of
from cosum_plugins.shared.meter import advance, part, tracked

EXAMPLES = 5
LONGEST_EXAMPLE = 160
MOST_READ = 200  # of a point's passages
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
    general = {theme.name for theme in given if not theme.entity}
    parts = [head]
    with part(0.45):
        found = _found(result, pipeline, {theme.name for theme in given})
    for theme in tracked(found, len(found)):
        name = theme.name
        while (name, theme.entity) in names or name in general:
            name += " (new)"
        names.add((name, theme.entity))
        parts.append(as_toml(replace(theme, name=name)))
    with open_output(path) as stream:
        stream.write("\n".join(parts).encode())


def _found(result: Result, pipeline: Pipeline, in_file: set[str]) -> list[Theme]:
    """The points that the file lacks. A product or a language is named if there are several."""
    points = points_of(result)
    passages = result.to_frame(evidence=True).select("passage")
    passages = passages.with_columns(point=spans_of(points.select("point", "evidence"))["point"])
    new = points.drop("evidence").filter(~pl.col("theme").is_in(in_file).fill_null(False))
    examples: dict[int, list[str]] = {}
    advance(0.15)
    for (code,), own in new.group_by("locale"):
        locale = pipeline.main_locale(code)
        cited = passages.join(own, "point", "semi", maintain_order="left")
        texts = cited.select("point", text=pipeline.hooks.clean(cited["passage"], locale))
        examples |= dict(_varied(own.select("point", "text"), texts, locale).iter_rows())
        advance(0.5 * own.height / new.height)
    several = {key: result.frame[key].drop_nulls().n_unique() > 1 for key in ("entity", "locale")}
    themes = []
    for point in tracked(new.iter_rows(named=True), new.height):
        where = {key: point[key] for key in several if several[key]}
        side = SIDES.get(point["polarity"], 0)
        name = point["theme"] or point["text"].rstrip(".!。！ ") or point["text"]
        themes.append(Theme(name, side, tuple(examples[point["point"]]), **where))
    for spare in getattr(result, "spare_points", ()):  # found at a cost, and beyond the budget
        if spare["name"] not in in_file:
            where = {key: spare[key] for key in several if several[key]}
            themes.append(Theme(spare["name"], spare["side"], tuple(spare["examples"]), **where))
    return themes


def _varied(quotes: pl.DataFrame, texts: pl.DataFrame, locale: Locale) -> pl.DataFrame:
    """Each `point`'s quote, and other wordings at even steps through the more typical half."""
    text, turn, count = pl.col("text"), pl.int_range(pl.len()).over("point"), pl.len().over("point")
    letters = text.str.to_lowercase().str.replace_all(r"\W", "")
    others = (
        pl.concat([quotes, texts.filter(text.str.len_chars() <= LONGEST_EXAMPLE)])
        .filter(pl.struct("point", letters).is_first_distinct())
        .slice(quotes.height)
        .filter(turn % (1 + count // MOST_READ) == 0)
    )
    few, many = others.filter(count < EXAMPLES), others.filter(count >= EXAMPLES)
    if many.height and (meaning := load_meaning(locale)):
        with threadpool_limits(1):  # so that sums round the same way on every number of cores
            vectors = meaning.read(locale.tokenize(many["text"])).steps
        typicality = _typicality(vectors, many["point"])
        many = many.sort("point", pl.Series(-typicality), maintain_order=True)
    typical, wanted = pl.max_horizontal(count // 2, EXAMPLES - 1), EXAMPLES - 1
    steps = many.filter(pl.any_horizontal(turn == n * typical // wanted for n in range(wanted)))
    return pl.concat([quotes, few, steps]).group_by("point").agg("text")


def _typicality(steps: Ints, point: pl.Series) -> Floats:
    """Each vector's product with the sum of its point's."""
    runs = point.rle_id().to_numpy()
    sums = np.add.reduceat(steps, np.unique(runs, return_index=True)[1], dtype=np.float32)
    return np.asarray((np.einsum("ij,ij->i", steps, sums[runs], dtype=float) / STEPS**2).round(4))
