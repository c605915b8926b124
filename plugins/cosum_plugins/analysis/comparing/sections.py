"""Sort the pool's points into a comparison's sections."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from cosum import Budget, FixedScores, Ints, Mask, Span
from cosum_plugins.analysis.breakdown import group_sizes, group_supports
from cosum_plugins.analysis.comparing.differences import differences
from cosum_plugins.analysis.comparing.pool import Pool
from cosum_plugins.shared.comparison import (
    LETTERS,
    Compared,
    ComparedPoint,
    ComparedSection,
    Share,
    lettered,
)
from cosum_plugins.shared.meter import advance, tracked

_PLACE = ["group", "own_id", "start", "end", "field"]


class _Entry(NamedTuple):
    """`size` orders a section: the lead of a difference, else the shares together."""

    size: float
    quote: int
    point: ComparedPoint


def sections_of(pool: Pool, products: Sequence[Compared], budget: Budget) -> list[ComparedSection]:
    names = {letter: one.name or one.entity for letter, one in lettered(products).items()}
    titles = {letter: f"Said more of {name}" for letter, name in names.items()}
    titles["both"] = "Said of both" if len(products) == 2 else "Said of several"
    for letter, name in names.items():
        titles[f"{letter}-unsure"] = f"Said only of {name}, but too seldom to call a difference"
    entries = _entries(pool, products) if pool.points.height else {}
    sections = []
    for kind, title in titles.items():
        parts = defaultdict(list)  # a difference's sides are read apart, so each has a budget
        for entry in entries.get(kind, []):
            parts[kind in names and entry.point.polarity].append(entry)
        kept = [entry for part in parts.values() for entry in _within_budget(part, pool, budget)]
        points = [entry.point for entry in sorted(kept, key=lambda entry: -entry.size)]
        sections.append(ComparedSection(kind, title, points))
    return sections


def _entries(pool: Pool, products: Sequence[Compared]) -> dict[str, list[_Entry]]:
    supports, sizes = _supports(pool, products), np.array([one.reviews for one in products])
    tested = differences(supports, sizes)
    advance(0.6)
    entries = defaultdict(list)
    citations = pool.cited.partition_by("point")
    listed = _worth_listing(pool, citations, tested.more.sum(axis=1) > 0)
    for number in tracked(listed, len(listed)):
        row, own, cited = pool.points.row(number, named=True), supports[number], citations[number]
        size, said_by = float((own / sizes).sum()), np.flatnonzero(own)
        places = [(LETTERS[n], n, tested.lead[number, n]) for n in tested.more[number].nonzero()[0]]
        if not places and len(said_by) > 1:
            places = [("both", None, size)]
        elif not places and (row["theme"] or not pool.is_echoed(_rows(cited))):
            places = [(f"{LETTERS[said_by[0]]}-unsure", said_by[0], size)]
        shares = [_share(cited.filter(group=one.entity), one) for one in products]
        for kind, product, weight in places:
            quoted = cited if product is None else cited.filter(group=products[product].entity)
            quote = pool.clearest(_rows(quoted), row["passage"])
            entity, review, start, end, field = pool.frame[_PLACE].row(quote)
            p = float(tested.p[number].min())
            text, polarity = pool.text(quote), row["polarity"]
            point = ComparedPoint(
                text, polarity, entity, review, start, end, field, shares, p, row["theme"]
            )
            entries[kind].append(_Entry(weight, quote, point))
    return entries


def _worth_listing(pool: Pool, citations: list[pl.DataFrame], differs: Mask) -> list[int]:
    """A core is listed if only it shows a difference: in place of the points whose quote it has."""
    parents = pool.points["parent"].to_list()
    cores = [n for n, up in enumerate(parents) if up is not None and differs[n] and not differs[up]]
    taken = [row for number in cores for row in citations[number]["passage"]]
    stays = pl.col("theme").is_not_null() | ~pl.col("passage").is_in(taken)
    return cores + pool.points.filter(pl.col("parent").is_null(), stays)["point"].to_list()


def _rows(cited: pl.DataFrame) -> Ints:
    return cited["passage"].to_numpy().astype(np.int64)


def _supports(pool: Pool, products: Sequence[Compared]) -> Ints:
    """Points by products."""
    place = pl.lit(0).alias("place")
    sizes = group_sizes(pool.reviews.unique("review").with_columns(place))
    cited = pool.cited.unique(["point", "review"])
    rows = group_supports(pool.points.with_columns(place), cited, sizes)
    columns = [rows.filter(group=one.entity)["support"] for one in products]
    return np.column_stack(columns).astype(np.int64)


def _share(cited: pl.DataFrame, product: Compared) -> Share:
    support = cited["review"].n_unique()
    spans = [Span(*row) for row in cited.select("own_id", "start", "end", "field").iter_rows()]
    return Share(support, support / product.reviews, spans)


def _within_budget(entries: list[_Entry], pool: Pool, budget: Budget) -> list[_Entry]:
    """Every theme, and of the other points what fits."""
    themes = [entry for entry in entries if entry.point.theme]
    found = sorted((e for e in entries if not e.point.theme), key=lambda entry: entry.quote)
    quotes = pool.candidates.subset(np.array([entry.quote for entry in found], dtype=np.int64))
    sizes = FixedScores(np.array([entry.size for entry in found]))
    return themes + [found[place] for place in budget.fill(quotes, sizes.scores)]
