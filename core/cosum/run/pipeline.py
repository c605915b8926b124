"""Read, group by language, fit on the collection, and summarize batch by batch."""

from collections.abc import Iterable, Mapping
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
from cosum.plugins.discovery import service
from cosum.plugins.hooks import Hooks, render
from cosum.plugins.recipe import Recipe, make_recipe
from cosum.run.batches import canonical_order, text_bytes
from cosum.run.cutting import cut
from cosum.run.sections import Progress, summarize_passages, unheard
from cosum.run.tasks import Job, summarize_language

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
        given = {"words": words, "sentences": sentences, "bytes": bytes, "overall": overall}
        named = {"locale": locale, "resources": resources, "aspects": aspects, "themes": themes}
        settings = {k: v for k, v in (given | named | {"order": sort}).items() if v is not None}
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
        return str(service("signature")(self.recipe, locales))

    def passages(self, ordered: pl.DataFrame, locale: Locale) -> Passages:
        """All of `ordered` as one batch, not yet rated."""
        return cut(ordered, locale, self.hooks)

    def analyze(self, ordered: pl.DataFrame, locale: Locale) -> tuple[Passages, Hooks]:
        """All of `ordered` as one batch of rated passages, and the plugins fitted to it."""
        with threadpool_limits(1):
            hooks = self.hooks.fitted(passages := self.passages(ordered, locale))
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
        progress: Progress = unheard,
    ) -> Result:
        """`progress` is told how many texts each step has finished, and 0 as the work begins."""

        def summarize(reviews: Reviews, recipe: Recipe) -> Result:
            progress(0)
            fields, summaries = reviews.frame["field"].count() > 0, []
            with self.hooks.workers(jobs, scheduler, text_bytes(reviews.frame)) as run:
                languages = self.by_language(reviews)
                for locale, ordered in languages.items():
                    job, code = Job(recipe, locale, fields), pl.lit(locale.code)
                    for summary in summarize_language(job, ordered, run, progress):
                        summaries += [] if summary is None else [summary.with_columns(locale=code)]
            assemble, signature = service("entities"), self.signature(languages)
            frame, texts, counts, notes = assemble(reviews, languages, summaries, recipe.overall)
            return Result(signature, frame, texts, counts, notes, render, service("frame"))

        return self.hooks.analyze(self.load(source), self.recipe, summarize)
