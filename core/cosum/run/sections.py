"""For each entity of a batch: select the quotes of each section and gather their evidence."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import polars as pl

from cosum.data.arrays import Ints
from cosum.data.candidates import Candidates
from cosum.data.passages import Passages
from cosum.data.picked import Picked
from cosum.plugins.discovery import service
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe

Progress = Callable[[float], object]
_SELECTING = ("importance", "similarity", "selection", "evidence")


def unheard(amount: float) -> None:
    """Progress that nobody follows."""


def summarize_passages(
    passages: Passages, hooks: Hooks, recipe: Recipe, fields: bool, progress: Progress = unheard
) -> pl.DataFrame:
    """A row for each entity that has sections: `entity`, and `sections` as in the JSON.

    `progress` is told each share of the work that is done.
    """
    picked = Picked()
    sets: list[Ints] = [np.arange(len(passages))]
    if passages.aspects:
        members = (passages.aspects.members > 0).tocsc()
        sets = [members.indices[start:end] for start, end in pairwise(members.indptr)]
    size = sum(map(len, sets))
    for column, rows in enumerate(sets):
        candidates = Candidates(passages, rows, hooks, column if passages.aspects else None, True)
        for done in _pick(picked, candidates, hooks, recipe):
            progress(done / size)
    return pl.DataFrame(service("sections")(picked, passages, recipe, fields))


def _parts(candidates: Candidates, hooks: Hooks, *stages: str) -> Iterator[Candidates]:
    """All at once, if the plugins of these stages all take many entities; else one at a time."""
    many = all(getattr(hooks.chosen[stage].plugin, "many_entities", False) for stage in stages)
    bounds = [0, len(candidates)] if many and len(candidates) else candidates.starts.tolist()
    for start, end in pairwise(bounds):
        yield (part := replace(candidates, rows=candidates.rows[start:end], many_entities=many))
        vars(part).clear()  # its scorers refer back to it, and would wait for the GC


def _pick(picked: Picked, candidates: Candidates, hooks: Hooks, recipe: Recipe) -> Iterator[int]:
    """Add one aspect's points, or the whole's, and yield how many candidates each step took."""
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
        yield len(part)

    for side in sides:
        said, review = candidates.on_side(side), candidates.review
        reasons = said & (candidates.polarity != 0) & ~is_verdict
        is_cited = np.isin(rows, np.concatenate(cited[side]))
        has_reason, is_covered = (np.bincount(review, m)[review] > 0 for m in (reasons, is_cited))
        picked.verdicts.append((aspect, side, rows[said & is_verdict & ~has_reason]))
        picked.uncovered.append((aspect, side, rows[reasons & ~is_covered]))
    picked.discussed.append((aspect, 0, rows))
