"""The default analysis: what a point's evidence says beyond its count, under any method."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from cosum import Budget, InputError, Recipe, Result, Reviews, hookimpl, option
from cosum_plugins.analysis.breakdown import as_mappings, changes, group_sizes, group_supports
from cosum_plugins.analysis.impact import rating_and_impact, weight
from cosum_plugins.analysis.shortlist import shortlist
from cosum_plugins.shared.frames import (
    citations,
    filled,
    nested,
    points_of,
    reviews_of,
    sections_of,
)

NAMES_IN_A_NOTE = 10
_SCALES = {"rating": "impact", "score": "score_impact"}


@dataclass
class Figures:
    """Each point's stars and impact, its count in every group, and its change over time."""

    search: int = option(
        100, "With a period, points a section to test for a rise; 0 keeps to the budget.", min=0
    )

    @hookimpl
    def cosum_analyze(
        self, reviews: Reviews, recipe: Recipe, summarize: Callable[[Reviews, Recipe], Result]
    ) -> Result:
        if recipe.order == "impact" and not reviews.frame["rating"].count():
            raise InputError("--sort impact needs ratings. Name them with --rating-column NAME.")
        # A paper's method would go on to quote every passage, each with no evidence but itself.
        searches = "latest" in reviews.frame.columns and recipe.by_support and self.search > 0
        wide = Budget(sentences=max(self.search, recipe.budget.sentences or 0, 1))
        run = replace(recipe, budget=wide, by_support=False) if searches else recipe
        result = summarize(reviews, run)
        each = reviews_of(result)
        sections, points = sections_of(result), _with_figures(points_of(result), each)
        if searches:
            sections, points = shortlist(sections, points, each, recipe)
        if recipe.by_support:
            keys = [weight()] * (recipe.order == "impact") + [pl.col("support")]
            is_theme = pl.col("theme").is_not_null()
            order = pl.arg_sort_by(
                "section",
                is_theme,
                *keys,
                descending=[False, True, *[True] * len(keys)],
                nulls_last=True,
                maintain_order=True,
            )
            if not (rows := points.select(order).to_series()).is_sorted():  # as they mostly are
                points = points[rows]
        frame = _with_entity_figures(nested(result, sections, points), each, reviews.frame)
        notes = [*result.notes, *_unfound(recipe, points)]
        return replace(result, frame=frame, order=recipe.order, notes=notes)


def _unfound(recipe: Recipe, points: pl.DataFrame) -> list[str]:
    """A theme with no review may be good news, or a slip in the file."""
    if "themes" not in recipe.chosen:
        return []
    from cosum_plugins.analysis.themes.codebook import shown_names  # most runs need not load it

    found = set(points["theme"].unique())
    names = [f"'{name}'" for name in shown_names(recipe) if name not in found]
    if not names:
        return []
    more = f" and {len(names) - NAMES_IN_A_NOTE} more" * (len(names) > NAMES_IN_A_NOTE)
    return [
        f"No review was found for {', '.join(names[:NAMES_IN_A_NOTE])}{more}. If that is a "
        "surprise, check the theme's entity, locale, side and words."
    ]


def _with_figures(points: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    cited, figures = citations(points, reviews), []
    for scale in ("rating", *filled(reviews, "score")):
        found = rating_and_impact(cited, reviews, scale)
        figures.append(found.rename({"mean": scale, "gain": _SCALES[scale]}))
    if "group" in reviews.columns:
        supports = group_supports(points, cited, group_sizes(reviews))
        figures.append(as_mappings(supports, "point", "support", "by"))
    if "latest" in reviews.columns:
        figures.append(changes(points, cited, reviews))
    return _beside(points, "point", figures)


def _beside(rows: pl.DataFrame, key: str, tables: list[pl.DataFrame]) -> pl.DataFrame:
    """Left joins that do not copy the rows' evidence."""
    for table in tables:
        rows = rows.hstack(rows[[key]].join(table, key, "left", maintain_order="left").drop(key))
    return rows


def _with_entity_figures(
    entities: pl.DataFrame, reviews: pl.DataFrame, texts: pl.DataFrame
) -> pl.DataFrame:
    figures = []
    if filled(reviews, "score"):
        score = pl.col("score").cast(pl.Float64)
        # Files on different scales have only their stars in common.
        mean = pl.when(score.count() == pl.col("rating").count()).then(score.mean().round(2))
        figures.append(reviews.group_by("place").agg(score=mean))
    if "group" in reviews.columns:
        figures.append(as_mappings(group_sizes(reviews), "place", "reviews", "groups"))
    frame = _beside(entities.with_row_index("place"), "place", figures)
    if "latest" in texts.columns:  # of the input: its last reviews may be in another language
        frame = frame.with_columns(latest=pl.lit(texts["group"].max(), pl.String))
    return frame.select(pl.exclude("place", "sections"), "sections")
