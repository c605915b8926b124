"""Summarize one language's reviews: fit the plugins, and hand out the batches as tasks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe
from cosum.run.batches import even_sample, split_batches
from cosum.run.cutting import cut, join
from cosum.run.sections import Progress, summarize_passages, unheard


@dataclass(frozen=True)
class Job:
    """All that a task needs beside its reviews. It travels to the workers."""

    recipe: Recipe
    locale: Locale
    fields: bool

    def tasks(self, batches: list[list[pl.DataFrame]]) -> Iterator[Callable[[], Any]]:
        for parts in batches:
            for part, first in zip(parts, accumulate(map(len, parts), initial=0), strict=False):
                yield partial(self.prepare, part, first) if parts[1:] else partial(self.whole, part)

    def whole(self, batch: pl.DataFrame) -> pl.DataFrame | None:
        return self.finish(cut(batch, self.locale, Hooks(self.recipe.chosen)))

    def prepare(self, part: pl.DataFrame, first: int) -> Passages:
        passages = cut(part, self.locale, hooks := Hooks(self.recipe.chosen), first)
        with threadpool_limits(1):
            prepared = hooks.call_each("cosum_prepare", passages)
        # Copies leave behind what the originals have cached.
        return replace(passages.forget(), tokens=replace(passages.tokens), prepared=prepared)

    def finish(self, passages: Passages, progress: Progress = unheard) -> pl.DataFrame | None:
        if not len(passages):
            return None
        # With one BLAS thread, sums round the same way on every number of cores.
        with threadpool_limits(1):
            (hooks := Hooks(self.recipe.chosen)).rate(passages)
            summary = summarize_passages(passages, hooks, self.recipe, self.fields, progress)
        passages.forget()
        return summary


def summarize_language(
    job: Job, ordered: pl.DataFrame, hooks: Hooks, run: Any, progress: Progress
) -> Iterator[pl.DataFrame | None]:
    passages = cut(sample := even_sample(ordered), job.locale, hooks)
    with threadpool_limits(1):
        job = replace(job, recipe=replace(job.recipe, chosen=hooks.fitted(passages).chosen))
    if sample is ordered:
        yield job.finish(passages, lambda share: progress(share * ordered.height))
        return
    del passages
    results = iter(run(job.tasks(batches := split_batches(ordered))))

    def prepared(part: pl.DataFrame) -> Passages:
        passages: Passages = replace(next(results), locale=job.locale)
        progress(part.height / 2)  # about half of the work comes after the parts are joined
        return passages

    for parts in batches:
        yield job.finish(join([*map(prepared, parts)])) if parts[1:] else next(results)
        progress(sum(map(len, parts)) / min(len(parts), 2))
