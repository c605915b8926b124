"""cosum.summarize."""

from collections.abc import Iterable
from typing import Any

from cosum import Pipeline, ReadOptions, Result


def summarize(
    reviews: object,
    *,
    plugins: Iterable[object] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Result:
    """Summarize a path, a list of strings, records, or a polars or pandas frame.

    `settings` are those of `ReadOptions` (text_column, where, since, by, ...) and of `Pipeline`
    (preset, options, locale, words, overall, aspects, sort, ...).
    """
    options = ReadOptions.take(settings)
    pipeline = Pipeline(plugins, **settings)
    return pipeline.summarize(pipeline.load(reviews, options), jobs=jobs, scheduler=scheduler)
