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
    """A batch's sections; and its points and their evidence, as rows of the passages."""

    sections: list[tuple[str, str, str | None, int, int]] = field(default_factory=list)
    section_of_point: list[int] = field(default_factory=list)
    quotes: list[int] = field(default_factory=list)
    point_of_evidence: list[Ints] = field(default_factory=lambda: [np.zeros(0, dtype=np.int64)])
    evidence: list[Ints] = field(default_factory=lambda: [np.zeros(0, dtype=np.int64)])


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
    for side in (0,) if recipe.overall else (1, -1):
        has_material = candidates.on_side(side).any()
        if picks := hooks.select(candidates, side, recipe.budget) if has_material else []:
            backing = hooks.evidence(candidates, picks, side)
            backers = np.flatnonzero(backing >= 0)
            picked.point_of_evidence.append(backing[backers] + len(picked.quotes))
            picked.evidence.append(candidates.rows[backers])
            picked.quotes += candidates.rows[picks].tolist()
            picked.section_of_point += [len(picked.sections)] * len(picks)
        picked.sections.append((entity, SIDE_NAMES[side], aspect, praising, complaining))


def _nest(picked: _Picked, passages: Passages, by_support: bool, fields: bool) -> pl.DataFrame:
    spans = passages.frame.select("text", "field", "start", "end", number="review", review="id")
    evidence = (
        spans[np.concatenate(picked.evidence)]
        .with_columns(point=np.concatenate(picked.point_of_evidence))
        .sort("point", "number", maintain_order=True)
        .group_by("point", maintain_order=True)
        .agg(support=pl.col("number").n_unique(), evidence=pl.struct(*span_fields(fields)))
    )
    quotes = np.array(picked.quotes, dtype=np.int64)
    section = pl.Series(picked.section_of_point, dtype=pl.UInt32)
    points = spans[quotes].hstack(evidence).with_columns(passages.quotes(quotes), section=section)
    if by_support:
        points = points.sort("support", descending=True, maintain_order=True)
    point = pl.struct("text", *span_fields(fields), "support", "evidence")
    columns = {"entity": pl.String, "polarity": pl.String, "aspect": pl.String}
    counts = {"positive_reviews": pl.UInt32, "negative_reviews": pl.UInt32}
    return (
        pl.DataFrame(picked.sections, schema=columns | counts, orient="row")
        .with_row_index("section")
        .join(
            points.group_by("section").agg(points=point), "section", "left", maintain_order="left"
        )
        .with_columns(note=pl.when(pl.col("points").is_null()).then(_why_empty()))
        .with_columns(pl.col("points").fill_null([]))
        .group_by("entity", maintain_order=True)
        .agg(sections=pl.struct("polarity", "aspect", *counts, "note", "points"))
        .cast({"sections": sections_type(fields)})
    )


def _why_empty() -> pl.Expr:
    praise = pl.col("polarity") == "positive"
    said = pl.when(praise).then("positive_reviews").otherwise("negative_reviews") > 0
    clear = pl.when(said).then(pl.lit("clear ")).otherwise(pl.lit(""))
    what = pl.col("polarity").replace({"positive": "praise", "negative": "complaints"})
    note = pl.format("No {}{} found.", clear, what)
    return pl.when(pl.col("polarity") == "any").then(pl.lit("Nothing to quote.")).otherwise(note)
