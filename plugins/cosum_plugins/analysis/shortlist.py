"""Cut sections that were searched for changes back to their budget."""

import numpy as np
import polars as pl

from cosum import Mask, Recipe, find_locale
from cosum_plugins.shared.frames import spans_of


def shortlist(
    sections: pl.DataFrame, points: pl.DataFrame, reviews: pl.DataFrame, recipe: Recipe
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Keep the themes, what fits, and what is new or rising. The rest is uncovered again."""
    found = points.filter(pl.col("theme").is_null())
    is_news = pl.col("change").is_in(["new", "rising"]).fill_null(False)
    cut = found.filter(~is_news & ~pl.Series(_within_budget(found, recipe)))
    kept = points.join(cut, "point", "anti", maintain_order="left")
    keys = ["section", "place", "evidence"]
    freed = spans_of(cut[keys]).join(
        spans_of(kept[keys]), ["section", "id"], "anti", maintain_order="left"
    )
    before = spans_of(sections.select(*keys[:2], evidence="uncovered_evidence"))
    left = (
        pl.concat([before, freed])
        .join(reviews.select("place", "id", "review"), ["place", "id"], maintain_order="left")
        .sort("review", maintain_order=True)
        .group_by("section")
        .agg(uncovered=pl.n_unique("id"), uncovered_evidence="evidence")
    )
    return sections.update(left, on="section"), kept


def _within_budget(points: pl.DataFrame, recipe: Recipe) -> Mask:
    """Which points fit, taking each section's in order and passing over those that are too long."""
    budget = recipe.budget
    words = np.zeros(points.height, dtype=np.int64)
    for code in points["locale"].unique():
        locale, own = find_locale(code, recipe.resources), points["locale"] == code
        texts = points["text"].filter(own)
        words[own.to_numpy()] = locale.tokenizer.count_words(texts, locale.tokenize(texts))
    # As in Budget, bytes count a space between quotes.
    costs = np.column_stack([words, np.ones_like(words), points["text"].str.len_bytes() + 1])
    limits = [budget.words or np.inf, budget.sentences or np.inf, (budget.bytes or np.inf) + 1]
    section = points["section"].rle_id().to_numpy()
    turn = points.select(pl.int_range(pl.len()).over("section")).to_series().to_numpy()
    room = np.tile(limits, (points.height, 1))
    fits = np.zeros(points.height, dtype=bool)
    for number in np.unique(turn):  # every section's first point, then every second
        rows = np.flatnonzero(turn == number)
        fits[rows] = (costs[rows] <= room[section[rows]]).all(axis=1)
        room[section[rows]] -= costs[rows] * fits[rows, None]
    has_none = np.bincount(section, fits)[section] == 0
    return np.asarray(fits | (has_none & (turn == 0)))
