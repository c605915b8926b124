"""For each entity of a batch: select the quotes of each section and gather their evidence."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from cosum.data.arrays import Ints
from cosum.data.candidates import Candidates
from cosum.data.passages import Passages
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe
from cosum.run.nesting import Picked, nest

_SELECTING = ("importance", "similarity", "selection", "evidence")


def summarize_passages(
    passages: Passages, hooks: Hooks, recipe: Recipe, fields: bool
) -> pl.DataFrame:
    """A row for each entity that has sections: `entity`, and `sections` as in the JSON."""
    picked, sets = Picked(), [np.arange(len(passages))]
    if passages.aspects:
        members = (passages.aspects.members > 0).tocsc()
        sets = [members.indices[start:end] for start, end in pairwise(members.indptr)]
    for column, rows in enumerate(sets):
        aspect = column if passages.aspects else None
        _pick(picked, Candidates(passages, rows, hooks, aspect, True), hooks, recipe)
    return nest(picked, passages, recipe, fields)


def _parts(candidates: Candidates, hooks: Hooks, *stages: str) -> Iterator[Candidates]:
    """All at once, if the plugins of these stages all take many entities; else one at a time."""
    many = all(getattr(hooks.chosen[stage].plugin, "many_entities", False) for stage in stages)
    bounds = [0, len(candidates)] if many and len(candidates) else candidates.starts.tolist()
    for start, end in pairwise(bounds):
        yield (part := replace(candidates, rows=candidates.rows[start:end], many_entities=many))
        vars(part).clear()  # its scorers refer back to it, and would wait for the GC


def _pick(picked: Picked, candidates: Candidates, hooks: Hooks, recipe: Recipe) -> None:
    """Add the themes and points of one aspect, or of the whole, and account for the rest."""
    passages, rows, aspect = candidates.passages, candidates.rows, candidates.aspect or 0
    cited: dict[int, list[Ints]] = {side: [rows[:0]] for side in (1, -1, 0)}
    for part in _parts(candidates, hooks, "themes") if "themes" in hooks.chosen else ():
        for name, side, members in hooks.themes(part):
            side, members = side * (not recipe.overall), part.rows[members]
            cited[side].append(members)
            if name:
                picked.add_points(aspect, side, name, members[:1], members, 0 * members)

    sides = [0] if recipe.overall else [1, -1]
    is_verdict, is_free = passages.marks["verdict"][rows], np.ones(len(rows), dtype=bool)
    for side in sides:
        is_cited = np.isin(rows, np.concatenate(cited[side]))
        # Beside a theme, as beside any point, bare verdicts are only counted.
        is_beside = candidates.on_side(side) & (candidates.total(is_cited) > 0)
        is_free &= ~is_cited & ~(is_verdict & is_beside)
    for part in _parts(candidates.subset(np.flatnonzero(is_free)), hooks, *_SELECTING):
        for side in sides:
            if part.on_side(side).any() and (picks := hooks.select(part, side, recipe.budget)):
                backing = hooks.evidence(part, picks, side)
                cited[side].append(members := part.rows[backing >= 0])
                places = backing[backing >= 0]
                picked.add_points(aspect, side, None, part.rows[picks], members, places)

    for side in sides:
        said, review = candidates.on_side(side), candidates.review
        reasons = said & (candidates.polarity != 0) & ~is_verdict
        is_cited = np.isin(rows, np.concatenate(cited[side]))
        has_reason, is_covered = (np.bincount(review, m)[review] > 0 for m in (reasons, is_cited))
        picked.verdicts.append((aspect, side, rows[said & is_verdict & ~has_reason]))
        picked.uncovered.append((aspect, side, rows[reasons & ~is_covered]))
    picked.discussed.append((aspect, 0, rows))
