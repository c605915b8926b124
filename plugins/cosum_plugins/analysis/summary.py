"""cosum.summarize."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cosum import Pipeline, ReadOptions, Result
from cosum_plugins.analysis.themes.saving import write_themes


def summarize(
    reviews: object,
    *,
    plugins: Iterable[object] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    save_themes: str | Path | None = None,
    **settings: Any,
) -> Result:
    """Summarize a path, a list of strings, records, or a polars or pandas frame.

    `settings` are those of `ReadOptions` (text_column, where, since, by, ...) and of `Pipeline`
    (preset, options, locale, words, overall, aspects, themes, sort, ...).
    """
    options = ReadOptions.take(settings)
    pipeline = Pipeline(plugins, **settings)
    result = pipeline.summarize(pipeline.load(reviews, options), jobs=jobs, scheduler=scheduler)
    if save_themes:
        write_themes(Path(save_themes), result, pipeline)
    return result
