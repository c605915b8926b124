"""Summarize one language's reviews: fit the plugins, and hand out the batches as tasks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain, islice
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.plugins.hooks import Hooks
from cosum.plugins.recipe import Recipe
from cosum.run.batches import even_sample, split_batches
from cosum.run.cutting import CUTTING, cut, join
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
                yield partial(self.work, part, first, len(parts) > 1)

    def work(self, reviews: pl.DataFrame, first: int, is_part: bool) -> Any:
        return (self.prepare if is_part else self.finish)(self.cut(reviews, first))

    def cut(self, reviews: pl.DataFrame, first: int = 0) -> Passages:
        return cut(reviews, self.locale, Hooks(self.recipe.chosen), first)

    def fitted(self, passages: Passages) -> "Job":
        with threadpool_limits(1):
            chosen = Hooks(self.recipe.chosen).fitted(passages).chosen
        return replace(self, recipe=replace(self.recipe, chosen=chosen))

    def prepare(self, passages: Passages) -> Passages:
        with threadpool_limits(1):
            prepared = Hooks(self.recipe.chosen).call_each("cosum_prepare", passages)
        # Copies leave behind what the originals have cached.
        tokens = replace(passages.tokens, ids=passages.tokens.ids.astype("int32"))
        return replace(passages.forget(), tokens=tokens, prepared=prepared)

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
    job: Job, ordered: pl.DataFrame, run: Any, progress: Progress
) -> Iterator[pl.DataFrame | None]:
    if (sample := even_sample(ordered)) is ordered:
        job = job.fitted(passages := job.cut(ordered))
        yield job.finish(passages, lambda share: progress(share * ordered.height))
        return
    # Unless a plugin learns how to cut, a worker can begin on that while they are fitted here.
    learns = any(hasattr(job.recipe.chosen[stage].plugin, "cosum_fit") for stage in CUTTING)
    batches, begun = split_batches(ordered), int(not learns)
    ahead = run([partial(job.cut, batches[0][0])] * begun)
    job = job.fitted(job.cut(sample))
    progress(0)  # the pace is that of the batches, which begin here
    first = map(job.prepare if batches[0][1:] else job.finish, ahead)
    results: Iterator[Any] = chain(first, run(islice(job.tasks(batches), begun, None)))

    def prepared(part: pl.DataFrame) -> Passages:
        passages: Passages = replace(next(results), locale=job.locale)
        progress(part.height * 2 / 3)  # a third of the time comes after the parts are joined
        return passages

    for parts in batches:
        yield job.finish(join([*map(prepared, parts)])) if parts[1:] else next(results)
        progress(sum(map(len, parts)) / (3 if parts[1:] else 1))
