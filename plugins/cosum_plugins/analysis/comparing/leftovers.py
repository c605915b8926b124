"""Each product's own points among the passages that the pool's points leave over."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from cosum import Budget, Candidates, Hooks, Ints

POINTS_PER_SIDE = 20


def leftover_points(rest: Candidates, hooks: Hooks, side: int) -> Iterator[tuple[int, Ints]]:
    """Each one's quote and its evidence in all products. So a small one is heard beside a large."""
    products: pl.Series = rest.passages.frame["group"].gather(rest.rows)
    taken = np.zeros(len(rest), dtype=bool)
    for product in products.unique(maintain_order=True):
        rows = np.flatnonzero(products == product)
        if not (own := rest.subset(rows)).on_side(side).any():
            continue
        for pick in rows[hooks.select(own, side, Budget(sentences=POINTS_PER_SIDE))].tolist():
            # One by one: two products' quotes of one point must not share out its evidence.
            backs = hooks.evidence(rest, [pick], side) == 0
            if not (taken & backs).any():
                taken |= backs
                yield int(rest.rows[pick]), rest.rows[backs]
