"""Plugins that take all of a batch's entities at once give what they give one entity at a time."""

from dataclasses import dataclass

import numpy as np
import polars as pl
import pytest

import cosum
from cosum_plugins.default.nearest import Nearest
from cosum_plugins.default.points import Points
from tests.support import EXAMPLES

SAMPLE = pl.read_csv(EXAMPLES / "reviews.csv")
# Products of every size from one review up, beside the sample's own.
SIZES = SAMPLE.with_columns(product=pl.int_range(pl.len()).sqrt().floor().cast(pl.String))
REVIEWS = pl.concat([SAMPLE, SIZES])


class OneAtATime(Points):
    many_entities = False


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"words": 3},
        {"words": 12, "sentences": 2},
        {"bytes": 60},
        {"overall": True},
        {"aspects": "auto"},
        {"options": {"nearest.groups": False}},
        {"options": {"nearest.threshold": 0.8, "consensus.lone_points": 1}},
    ],
    ids=str,
)
def test_the_default_gives_the_same_either_way(settings):
    together, apart = (
        cosum.summarize(REVIEWS, plugins=plugins, **settings) for plugins in ([], [OneAtATime()])
    )
    assert together.to_frame().height > len(together)
    assert together.frame.equals(apart.frame)


@pytest.mark.parametrize("many", [False, True])
def test_only_a_plugin_that_asks_gets_many_entities(many):
    seen = []

    class Watching:
        many_entities = many

        @cosum.hookimpl
        def cosum_evidence(self, candidates):
            seen.append(len(set(candidates.passages.entity[candidates.rows])))
            return np.full(len(candidates), -1)

    cosum.summarize(SAMPLE, plugins=[Watching()])
    assert set(seen) == {SAMPLE["product"].n_unique() if many else 1}


def test_evidence_from_another_entity_is_refused():
    @dataclass
    class Straying(Nearest):
        @cosum.hookimpl
        def cosum_evidence(self, candidates):
            return np.zeros(len(candidates), dtype=int)

    with pytest.raises(cosum.PluginError, match="another entity's pick"):
        cosum.summarize(SAMPLE, plugins=[Straying()])


def test_the_budget_is_checked_for_each_entity():
    class Taking:
        many_entities = True

        def __init__(self, more):
            self.more = more

        @cosum.hookimpl
        def cosum_select(self, candidates, side):
            rows = np.flatnonzero(candidates.on_side(side))
            firsts = np.unique(candidates.entity[rows], return_index=True)[1]
            return [*rows[firsts], *rows[1 : 1 + self.more]]

    assert cosum.summarize(SAMPLE, plugins=[Taking(0)], sentences=1).to_frame().height == 6
    with pytest.raises(cosum.PluginError, match="exceed the budget"):
        cosum.summarize(SAMPLE, plugins=[Taking(1)], sentences=1)
