"""For each entity of a batch: select the quotes of each section and gather their evidence."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import polars as pl

from cosum.data.arrays import Ints
from cosum.data.candidates import Candidates
from cosum.data.passages import Passages
from cosum.data.results import SIDE_NAMES, sections_type, span_fields
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe


@dataclass
class _Picked:
    """A batch's sections and points. A point's section, theme and quote; its evidence apart."""

    sections: list[tuple[str, str, str | None, int, int]] = field(default_factory=list)
    verdicts: list[Ints] = field(default_factory=list)
    uncovered: list[Ints] = field(default_factory=list)
    points: list[tuple[int, str | None, int]] = field(default_factory=list)
    evidence: list[Ints] = field(default_factory=list)

    def add_point(self, theme: str | None, quote: int, evidence: Ints) -> None:
        self.points.append((len(self.sections), theme, quote))
        self.evidence.append(evidence)


def _split_by_aspect(entity: Candidates) -> list[Candidates]:
    """The entity itself, or a set for each of its aspects, most discussed first."""
    aspects = entity.passages.aspects
    if aspects is None:
        return [entity]
    members = (aspects.members[entity.rows] > 0).tocsc()
    columns = (
        range(len(aspects.names)) if aspects.keep_empty else np.flatnonzero(np.diff(members.indptr))
    )
    sets = []
    for column in columns:
        rows = entity.rows[members.indices[members.indptr[column] : members.indptr[column + 1]]]
        sets.append(Candidates(entity.passages, rows, entity.scoring, int(column)))
    return sets if aspects.keep_empty else sorted(sets, key=lambda c: -_distinct(c.review))


def _distinct(ascending: Ints) -> int:
    return int(np.count_nonzero(ascending[1:] != ascending[:-1])) + bool(len(ascending))


def summarize_passages(
    passages: Passages, hooks: Hooks, recipe: Recipe, fields: bool
) -> pl.DataFrame:
    """A row for each entity that has sections: `entity`, and `sections` as in the JSON."""
    picked = _Picked()
    names = passages.frame["entity"]
    bounds = np.flatnonzero(np.diff(passages.entity, prepend=-1, append=-1))
    for start, end in pairwise(bounds.tolist()):
        for candidates in _split_by_aspect(Candidates(passages, np.arange(start, end), hooks)):
            _add_sections(picked, names.item(start), candidates, hooks, recipe)
            vars(candidates).clear()  # its scorers refer back to it, and would wait for the GC
    return _nest(picked, passages, recipe.by_support, fields)


def _add_sections(
    picked: _Picked, entity: str, candidates: Candidates, hooks: Hooks, recipe: Recipe
) -> None:
    aspects, column = candidates.passages.aspects, candidates.aspect
    aspect = None if aspects is None or column is None else aspects.names[column]
    praising, complaining = (_distinct(candidates.review[candidates.on_side(s)]) for s in (1, -1))
    all_themes, review = hooks.themes(candidates), candidates.review - candidates.review[:1]
    is_verdict = candidates.passages.marks["verdict"][candidates.rows]
    has_mentions = any(name and not side for name, side, _ in all_themes)
    for side in [0] if recipe.overall else [1, -1, 0][: 2 + has_mentions]:
        themes = [theme for theme in all_themes if recipe.overall or theme[1] == side]
        cited = np.zeros(len(candidates), dtype=bool)
        for name, _, members in themes:
            cited[members] = True
            if name:
                picked.add_point(name, candidates.rows[members[0]], candidates.rows[members])
        said = candidates.on_side(side) & (recipe.overall or side != 0)
        # Beside a theme, as beside any point, bare verdicts are only counted.
        free = np.flatnonzero(~cited & ~(is_verdict & cited.any()))
        if said[free].any():
            rest = candidates.subset(free) if themes else candidates
            if picks := hooks.select(rest, side, recipe.budget):
                backing = hooks.evidence(rest, picks, side)
                cited[free] = backing >= 0
                for place, pick in enumerate(picks):
                    picked.add_point(None, rest.rows[pick], rest.rows[backing == place])
        reasons = said & (candidates.polarity != 0) & ~is_verdict
        has_reason, is_covered = (np.bincount(review, m)[review] > 0 for m in (reasons, cited))
        picked.verdicts.append(candidates.rows[said & is_verdict & ~has_reason])
        picked.uncovered.append(candidates.rows[reasons & ~is_covered])
        picked.sections.append((entity, SIDE_NAMES[side], aspect, praising, complaining))


def _cite(spans: pl.DataFrame, groups: list[Ints], fields: bool) -> pl.DataFrame:
    """A row for each group of passages: its number of reviews, `support`, and its `evidence`."""
    group = np.repeat(np.arange(len(groups)), [len(rows) for rows in groups])
    rows = spans[np.concatenate([group[:0], *groups])].with_columns(group=group)
    cited = rows.sort("group", "number", "row", "start").group_by("group")
    found = cited.agg(support=pl.n_unique("number"), evidence=pl.struct(*span_fields(fields)))
    every = pl.DataFrame({"group": np.arange(len(groups))})
    every = every.join(found, "group", "left", maintain_order="left")
    return every.select(pl.col("support").fill_null(0), pl.col("evidence").fill_null([]))


def _nest(picked: _Picked, passages: Passages, by_support: bool, fields: bool) -> pl.DataFrame:
    spans = passages.frame.select("row", "field", "start", "end", number="review", review="id")
    schema = {"section": pl.UInt32, "theme": pl.String, "quote": pl.Int64}
    points = pl.DataFrame(picked.points, schema=schema, orient="row")
    quotes = points["quote"].to_numpy()
    points = points.hstack(spans[quotes]).hstack(_cite(spans, picked.evidence, fields))
    points = points.with_columns(passages.quotes(quotes), request=passages.marks["request"][quotes])
    if by_support:
        is_theme = pl.col("theme").is_not_null()
        points = points.sort(is_theme, "support", descending=True, maintain_order=True)
    point = pl.struct("text", *span_fields(fields), "support", "theme", "request", "evidence")
    lists = points.group_by("section").agg(points=point)
    bare, left = (_cite(spans, rows, fields) for rows in (picked.verdicts, picked.uncovered))
    left = left.select(uncovered="support", uncovered_evidence="evidence")
    left = left.hstack(bare.select(verdicts="support", verdict_evidence="evidence"))
    columns = {"entity": pl.String, "polarity": pl.String, "aspect": pl.String}
    counts = dict.fromkeys(["positive_reviews", "negative_reviews"], pl.UInt32)
    return (
        pl.DataFrame(picked.sections, schema=columns | counts, orient="row")
        .hstack(left)
        .with_row_index("section")
        .join(lists, "section", "left", maintain_order="left")
        .with_columns(note=pl.when(pl.col("points").is_null()).then(_why_empty()))
        .with_columns(pl.col("points").fill_null([]))
        .group_by("entity", maintain_order=True)
        .agg(sections=pl.struct("polarity", "aspect", *counts, "note", "points", *left.columns))
        .cast({"sections": sections_type(fields)})
    )


def _why_empty() -> pl.Expr:
    praise = pl.col("polarity") == "positive"
    said = pl.when(praise).then("positive_reviews").otherwise("negative_reviews") > 0
    clear = pl.when(said).then(pl.lit("clear ")).otherwise(pl.lit(""))
    what = pl.col("polarity").replace({"positive": "praise", "negative": "complaints"})
    note = pl.format("No {}{} found.", clear, what)
    return pl.when(pl.col("polarity") == "any").then(pl.lit("Nothing to quote.")).otherwise(note)
