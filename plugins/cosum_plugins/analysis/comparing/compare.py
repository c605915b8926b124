"""cosum.compare."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from cosum import InputError, Locale, Pipeline, ReadOptions, Reviews, suggest
from cosum_plugins.analysis.comparing.differences import FALSE_DISCOVERY_RATE
from cosum_plugins.analysis.comparing.pool import Pool
from cosum_plugins.analysis.comparing.sections import sections_of
from cosum_plugins.shared.comparison import LETTERS, Compared, Comparison
from cosum_plugins.shared.meter import advance, part


def compare(
    reviews: object, a: str, b: str, *more: str, plugins: Iterable[object] = (), **settings: Any
) -> Comparison:
    """Compare two or more entities. `reviews` and `settings` are as for `cosum.summarize`."""
    options = ReadOptions.take(settings)
    pipeline = Pipeline(plugins, **settings)
    return compare_with(pipeline, pipeline.load(reviews, options), [*map(str, (a, b, *more))])


def compare_with(pipeline: Pipeline, reviews: Reviews, names: Sequence[str]) -> Comparison:
    entities = _entities(reviews, names)
    locale, ordered, notes = _common_language(pipeline, reviews, entities)
    products = [_describe(ordered, entity, reviews) for entity in entities]
    advance(0.04)
    with part(0.78):
        pool = Pool(pipeline, ordered, products, locale)
    with part():
        sections = sections_of(pool, products, pipeline.recipe.budget)
    signature = f"{pipeline.signature([locale])}|compare:fisher,fdr={FALSE_DISCOVERY_RATE}"
    return Comparison(signature, locale.code, products, sections, notes, ordered)


def _entities(reviews: Reviews, names: Sequence[str]) -> list[str]:
    if len(names) > len(LETTERS):
        raise InputError(
            f"Compare at most {len(LETTERS)} entities. "
            "For more, summarize with --entity-column none --by COLUMN."
        )
    ids = {name: entity for entity, name in reviews.names.items()}
    entities = [name if name in reviews.entities else ids.get(name, name) for name in names]
    for entity in entities:
        if entity not in reviews.entities:
            advice = suggest(entity, [*reviews.names.values(), *reviews.entities])
            raise InputError(f"There is no entity '{entity}'. {advice}")
        if entities.count(entity) > 1:
            raise InputError(f"Name different entities; '{entity}' is given twice.")
    return entities


def _common_language(
    pipeline: Pipeline, reviews: Reviews, entities: list[str]
) -> tuple[Locale, pl.DataFrame, list[str]]:
    """The entities' rows in the language in which the smallest of them has most."""
    frame = reviews.frame.filter(pl.col("entity").is_in(entities))
    languages = pipeline.by_language(Reviews(frame, entities))
    shared = {
        locale: min(int(rows["entity"].eq(name).sum()) for name in entities)
        for locale, rows in languages.items()
    }
    if not any(shared.values()):
        listed = " and ".join(f"'{entity}'" for entity in entities)
        raise InputError(f"{listed} do not each have reviews with text in one language.")
    locale = max(shared, key=shared.__getitem__)
    left_out = frame["review"].n_unique() - languages[locale]["review"].n_unique()
    notes = [f"Left out {left_out:,} reviews that are not in '{locale.code}'."] if left_out else []
    return locale, languages[locale], notes


def _describe(ordered: pl.DataFrame, name: str, reviews: Reviews) -> Compared:
    ratings = ordered.filter(entity=name).unique("review")["rating"].cast(pl.Float64)
    mean: Any = ratings.mean()
    return Compared(name, len(ratings), mean and round(mean, 2), reviews.names.get(name))
