"""Read, group by language, fit on the collection, and summarize batch by batch."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.data.results import Result
from cosum.data.reviews import ReadOptions, Reviews
from cosum.plugins.config import Layer
from cosum.plugins.discovery import find
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe, make_recipe
from cosum.run.batches import canonical_order, even_sample, split_batches, text_bytes
from cosum.run.cutting import cut, join
from cosum.run.overview import assemble
from cosum.run.sections import summarize_passages

FilePath = str | PathLike[str]


class Pipeline:
    """A configured summarizer. It keeps nothing from one run to the next, and it pickles.

    `plugins` are names, `stage:name`s or plugin objects; `options` maps "PLUGIN.OPTION" to a
    value. The other arguments are the command line's flags.
    """

    def __init__(
        self,
        plugins: Iterable[object] = (),
        *,
        preset: str | None = None,
        options: Mapping[str, Any] | None = None,
        config: FilePath | None = None,
        locale: str | None = None,
        resources: FilePath | None = None,
        words: int | None = None,
        sentences: int | None = None,
        bytes: int | None = None,
        overall: bool | None = None,
        aspects: FilePath | None = None,
        themes: FilePath | None = None,
        sort: str | None = None,
    ) -> None:
        limits = {
            "words": words,
            "sentences": sentences,
            "bytes": bytes,
            "order": sort,
            "themes": themes,
        }
        given = {"locale": locale, "resources": resources, "overall": overall, "aspects": aspects}
        settings = {key: value for key, value in (limits | given).items() if value is not None}
        names = [plugins] if isinstance(plugins, str) else list(plugins)
        arguments = Layer(names, dict(options or {}), settings, preset)
        self.recipe = make_recipe(arguments, Path(config) if config else None)
        self.hooks = Hooks(self.recipe.chosen)

    def load(self, source: object, options: ReadOptions | None = None) -> Reviews:
        if isinstance(source, Reviews):
            return source
        return self.hooks.load(source, options or ReadOptions())

    def main_locale(self, code: str) -> Locale:
        return self.hooks.locales(code, self.recipe.resources)[code]

    def by_language(self, reviews: Reviews) -> dict[Locale, pl.DataFrame]:
        """The rows to summarize in each language, in canonical order; the main language first."""
        frame = reviews.frame
        if self.recipe.locale:
            return {self.main_locale(self.recipe.locale): canonical_order(frame)}
        locales = self.hooks.locales(None, self.recipe.resources)
        codes = self.hooks.detect(reviews, locales)
        tally = codes.drop_nulls().rename("code").value_counts()
        ranked = tally.sort("count", "code", descending=[True, False])["code"].to_list()
        locales = {**locales, **{main: self.main_locale(main) for main in ranked[:1]}}
        return {locales[code]: canonical_order(frame.filter(codes == code)) for code in ranked}

    def signature(self, locales: Iterable[Locale]) -> str:
        return str(find("signature", "service").load()(self.recipe, locales))

    def passages(self, ordered: pl.DataFrame, locale: Locale) -> Passages:
        """All of `ordered` as one batch, not yet rated."""
        return cut(ordered, locale, self.hooks)

    def analyze(self, ordered: pl.DataFrame, locale: Locale) -> tuple[Passages, Hooks]:
        """All of `ordered` as one batch of rated passages, and the plugins fitted to it."""
        passages = self.passages(ordered, locale)
        with threadpool_limits(1):
            hooks = self.hooks.fitted(passages)
            if len(passages):
                hooks.rate(passages)
        return passages, hooks

    def sections(self, passages: Passages, hooks: Hooks) -> pl.DataFrame:
        """Each `entity` and its `sections`, from what `analyze` gave."""
        return summarize_passages(passages, hooks, self.recipe, fields=True)

    def summarize(
        self,
        source: object,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> Result:
        """`progress` is called with the number of texts in each batch as it is finished."""

        def summarize(reviews: Reviews, recipe: Recipe) -> Result:
            fields, summaries = reviews.frame["field"].count() > 0, []
            with self.hooks.workers(jobs, scheduler, text_bytes(reviews.frame)) as run:
                languages = self.by_language(reviews)
                for locale, ordered in languages.items():
                    for size, summary in self._summarize(recipe, ordered, locale, fields, run):
                        if summary is not None:
                            summaries.append(summary.with_columns(locale=pl.lit(locale.code)))
                        if progress:
                            progress(size)
            signature = self.signature(languages)
            return assemble(reviews, languages, summaries, signature, recipe.overall)

        return self.hooks.analyze(self.load(source), self.recipe, summarize)

    def _summarize(
        self, recipe: Recipe, ordered: pl.DataFrame, locale: Locale, fields: bool, run: Any
    ) -> Iterator[tuple[int, pl.DataFrame | None]]:
        sample = even_sample(ordered)
        passages = self.passages(sample, locale)
        with threadpool_limits(1):
            hooks = self.hooks.fitted(passages)
        recipe = replace(recipe, chosen=hooks.chosen)
        if sample is ordered:
            yield ordered.height, _summarize_batch(recipe, hooks, passages, fields)
            return
        del passages
        batches = split_batches(ordered)
        results = iter(run(_tasks(recipe, batches, locale, fields)))
        for parts in batches:
            if len(parts) == 1:
                yield parts[0].height, next(results)
                continue
            prepared = []
            for part in parts:  # which is about half of the work
                prepared.append(replace(next(results), locale=locale))
                yield part.height // 2, None
            passages = join(prepared)
            del prepared
            rest = sum(part.height - part.height // 2 for part in parts)
            yield rest, _summarize_batch(recipe, hooks, passages, fields)


def _tasks(
    recipe: Recipe, batches: list[list[pl.DataFrame]], locale: Locale, fields: bool
) -> Iterator[Callable[[], Any]]:
    for parts in batches:
        if len(parts) == 1:
            yield partial(_read_and_summarize, recipe, parts[0], locale, fields)
            continue
        for part, first in zip(parts, accumulate(map(len, parts), initial=0), strict=False):
            yield partial(_read_and_prepare, recipe, part, locale, first)


def _read_and_prepare(recipe: Recipe, part: pl.DataFrame, locale: Locale, first: int) -> Passages:
    hooks = Hooks(recipe.chosen)
    passages = cut(part, locale, hooks, first)
    with threadpool_limits(1):
        prepared = hooks.call_each("cosum_prepare", passages)
    tokens = replace(passages.forget().tokens)  # without what it has cached
    return replace(passages, tokens=tokens, prepared=prepared)


def _read_and_summarize(
    recipe: Recipe, batch: pl.DataFrame, locale: Locale, fields: bool
) -> pl.DataFrame | None:
    hooks = Hooks(recipe.chosen)
    return _summarize_batch(recipe, hooks, cut(batch, locale, hooks), fields)


def _summarize_batch(
    recipe: Recipe, hooks: Hooks, passages: Passages, fields: bool
) -> pl.DataFrame | None:
    if not len(passages):
        return None
    # With one BLAS thread, sums round the same way on every number of cores.
    with threadpool_limits(1):
        hooks.rate(passages)
        summary = summarize_passages(passages, hooks, recipe, fields)
    passages.forget()
    return summary
