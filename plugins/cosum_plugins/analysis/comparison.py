"""What reviewers say of one entity and not of another, and of both."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import polars as pl
from scipy.stats import false_discovery_control, fisher_exact

from cosum import (
    Budget,
    Candidates,
    FixedScores,
    Hooks,
    InputError,
    Ints,
    Locale,
    Mask,
    Passages,
    Pipeline,
    ReadOptions,
    Reviews,
    Span,
    suggest,
)
from cosum_plugins.shared.comparison import (
    Compared,
    ComparedPoint,
    ComparedSection,
    Comparison,
    Kind,
    Share,
)

FALSE_DISCOVERY_RATE = 0.05
POINTS_PER_SIDE = 20
NEARLY = 0.8


def compare(
    reviews: object, a: str, b: str, *, plugins: Iterable[object] = (), **settings: Any
) -> Comparison:
    """Compare two entities. `reviews` and `settings` are as for `cosum.summarize`."""
    options = ReadOptions.take(settings)
    pipeline = Pipeline(plugins, **settings)
    return compare_with(pipeline, pipeline.load(reviews, options), str(a), str(b))


def compare_with(pipeline: Pipeline, reviews: Reviews, a: str, b: str) -> Comparison:
    ids = {name: entity for entity, name in reviews.names.items()}
    a, b = (given if given in reviews.entities else ids.get(given, given) for given in (a, b))
    locale, ordered, notes = _rows_of_pair(pipeline, reviews, a, b)
    # As one entity, the two share their concepts and are held to the same thresholds.
    pooled = ordered.with_columns(compared="entity", entity=pl.lit(""))
    passages, hooks = pipeline.analyze(pooled, locale)
    pair = _describe(ordered, a, reviews), _describe(ordered, b, reviews)
    candidates = Candidates(passages, np.arange(len(passages)), hooks)
    in_a = passages.frame["compared"].eq(a).to_numpy()
    sides = [_picks(candidates, hooks, side, in_a) for side in (1, -1) if len(passages)]
    points, quotes = [], list[int]()
    for pick in (pick for turn in zip_longest(*sides) for pick in turn if pick is not None):
        side = int(np.sign(candidates.polarity[pick]))
        # Counted one by one: a share must not depend on which other points were picked.
        backs = hooks.evidence(candidates, [pick], side) == 0
        if backs[quotes].any():  # the two products' quotes are of one group
            continue
        point = _point(passages, pick, backs, side, pair)
        only_one = point.p >= FALSE_DISCOVERY_RATE and not (point.a.support and point.b.support)
        others = np.flatnonzero(candidates.on_side(side) & (in_a != in_a[pick]))
        if not (only_one and _echoes(candidates, others, pick)):
            points.append(point)
            quotes.append(pick)
    names = (one.name or one.entity for one in pair)
    sections = _sections(points, quotes, candidates, pipeline.recipe.budget, *names)
    signature = f"{pipeline.signature([locale])}|compare:fisher,fdr={FALSE_DISCOVERY_RATE}"
    return Comparison(signature, locale.code, *pair, sections, notes, ordered)


def _rows_of_pair(
    pipeline: Pipeline, reviews: Reviews, a: str, b: str
) -> tuple[Locale, pl.DataFrame, list[str]]:
    """The two entities' rows in the language in which the smaller of them has most."""
    for name in (a, b):
        if name not in reviews.entities:
            advice = suggest(name, [*reviews.names.values(), *reviews.entities])
            raise InputError(f"There is no entity '{name}'. {advice}")
    if a == b:
        raise InputError(f"Name two different entities; both are '{a}'.")
    frame = reviews.frame.filter(pl.col("entity").is_in([a, b]))
    languages = pipeline.by_language(Reviews(frame, [a, b]))
    shared = {
        locale: min(int(rows["entity"].eq(name).sum()) for name in (a, b))
        for locale, rows in languages.items()
    }
    if not any(shared.values()):
        raise InputError(f"'{a}' and '{b}' do not both have reviews with text in one language.")
    locale = max(shared, key=shared.__getitem__)
    left_out = frame["review"].n_unique() - languages[locale]["review"].n_unique()
    notes = [f"Left out {left_out:,} reviews that are not in '{locale.code}'."] if left_out else []
    return locale, languages[locale], notes


def _describe(ordered: pl.DataFrame, name: str, reviews: Reviews) -> Compared:
    ratings = ordered.filter(entity=name).unique("review")["rating"].cast(pl.Float64)
    mean: Any = ratings.mean()
    return Compared(name, len(ratings), mean and round(mean, 2), reviews.names.get(name))


def _picks(candidates: Candidates, hooks: Hooks, side: int, in_a: Mask) -> list[int]:
    """Each entity's own points, in turns, so that a small entity is heard beside a large one."""
    ranked: list[tuple[int, int]] = []
    for rows in (np.flatnonzero(in_a), np.flatnonzero(~in_a)):
        if (own := candidates.subset(rows)).on_side(side).any():
            ranked += enumerate(
                rows[hooks.select(own, side, Budget(sentences=POINTS_PER_SIDE))].tolist()
            )
    if not ranked:
        return []
    quotes = np.array([quote for _, quote in sorted(ranked)])
    nearness = candidates.similarity.between(quotes, quotes)
    repeats = np.maximum(nearness, nearness.T) >= candidates.similarity.same_point
    repeats |= candidates.wording[quotes, None] == candidates.wording[quotes]
    kept: list[int] = []
    for place in range(len(quotes)):
        if not repeats[place, kept].any():
            kept.append(place)
    return [int(quote) for quote in quotes[kept]]


def _echoes(candidates: Candidates, others: Ints, pick: int) -> bool:
    """Does the other entity have something so like it that "only" would mislead?"""
    if not len(others):
        return False
    similarity = candidates.similarity
    return bool(
        similarity.between(others, np.array([pick])).max() >= NEARLY * similarity.same_point
    )


def _point(
    passages: Passages, pick: int, backs: Mask, side: int, pair: tuple[Compared, Compared]
) -> ComparedPoint:
    frame, text = passages.frame, passages.quotes(np.array([pick])).item()
    entity, review, start, end, field = frame["compared", "id", "start", "end", "field"].row(pick)
    backers = frame[np.flatnonzero(backs)].sort("review", maintain_order=True)
    a, b = (_share(backers.filter(compared=one.entity), one) for one in pair)
    table = [[a.support, pair[0].reviews - a.support], [b.support, pair[1].reviews - b.support]]
    p = float(fisher_exact(np.array(table)).pvalue)
    return ComparedPoint(
        text, "positive" if side > 0 else "negative", entity, review, start, end, field, a, b, p
    )


def _share(backers: pl.DataFrame, compared: Compared) -> Share:
    support = backers["review"].n_unique()
    spans = [Span(*row) for row in backers.select("id", "start", "end", "field").iter_rows()]
    return Share(support, support / compared.reviews, spans)


def _kind(point: ComparedPoint, differs: bool) -> Kind:
    if differs:
        return "a" if point.a.share > point.b.share else "b"
    if point.a.support and point.b.support:
        return "both"
    return "a-unsure" if point.a.support else "b-unsure"


def _sections(
    points: Sequence[ComparedPoint],
    quotes: Sequence[int],
    candidates: Candidates,
    budget: Budget,
    a: str,
    b: str,
) -> list[ComparedSection]:
    titles: dict[Kind, str] = {
        "a": f"Said more of {a}",
        "b": f"Said more of {b}",
        "both": "Said of both",
        "a-unsure": f"Said only of {a}, but too seldom to call a difference",
        "b-unsure": f"Said only of {b}, but too seldom to call a difference",
    }
    differs = false_discovery_control([point.p for point in points]) <= FALSE_DISCOVERY_RATE
    kinds = [_kind(point, flag) for point, flag in zip(points, differs, strict=True)]
    shares = np.array([(point.a.share, point.b.share) for point in points]).reshape(-1, 2)
    gap, total = np.abs(shares[:, 0] - shares[:, 1]), shares.sum(axis=1)
    quoted = candidates.subset(np.array(quotes, dtype=np.int64))
    sections = []
    for kind, title in titles.items():
        size = total if kind == "both" else gap
        kept = budget.fill(
            quoted, FixedScores(np.where([k == kind for k in kinds], size, -np.inf)).scores
        )
        sections.append(ComparedSection(kind, title, [points[place] for place in kept]))
    return sections
