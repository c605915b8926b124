"""Evidence: a passage backs the quote of its group, or else the nearest quote, if near enough."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cosum import Candidates, Ints, hookimpl, option
from cosum_plugins.default.groups import groups_of

# Bounds the table of passages by quotes, whatever the budget and the entity's size.
MOST_CELLS = 500_000


@dataclass
class Nearest:
    """A passage backs the nearest point of its own side, if it makes the same point."""

    threshold: float | None = option(
        None, "How near is the same point. By default, what the similarity says.", min=0, max=1
    )
    groups: bool = option(True, "Compare a passage with the quote's whole group, not the quote.")
    many_entities: ClassVar = True

    @hookimpl
    def cosum_evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        quotes, signs = np.asarray(picks), np.sign(candidates.polarity).astype(np.int64)
        threshold = candidates.similarity.same_point if self.threshold is None else self.threshold
        threshold, backing = max(threshold, 1e-5), np.full(len(candidates), -1)
        for sign in set(signs[quotes].tolist()):
            # A passage that is in no group has its entity's other such passages for a home.
            home, on_side, entities = candidates.entity, signs == sign, len(candidates.starts)
            if self.groups:
                group, nearness = candidates.derived(groups_of, sign)
                home = np.where(nearness >= threshold, entities + group, home)
            places = np.flatnonzero(on_side[quotes])
            homes, quote_of = home[quotes[places]], np.full(home.max() + 1, -1)
            quote_of[homes] = places
            backing[on_side] = quote_of[home[on_side]]
            for number in np.unique(homes[(homes < entities) | (quote_of[homes] != places)]):
                rows, rivals = np.flatnonzero(on_side & (home == number)), places[homes == number]
                least = threshold if number < entities else -1
                nearest = _nearest(candidates, rows, quotes[rivals], least)
                backing[rows] = np.append(rivals, -1)[nearest]
        return backing


def _nearest(candidates: Candidates, rows: Ints, quotes: Ints, least: float) -> Ints:
    """For each of `rows`, the place of its nearest quote; -1 if none is as near as `least`."""
    found = []
    for some in np.array_split(rows, 1 + len(rows) * len(quotes) // MOST_CELLS):
        # Rounded, so that a tie goes to the earlier quote and not to an error of rounding.
        nearness = candidates.similarity.between(some, quotes).round(5)
        nearness[candidates.wording[some, None] == candidates.wording[quotes]] = 2
        found.append(np.where(nearness.max(axis=1) >= least, nearness.argmax(axis=1), -1))
    return np.concatenate(found)
