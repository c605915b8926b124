"""Summarize with many pipelines, doing each shared stage once, and rank them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import polars as pl
from threadpoolctl import threadpool_limits

from cosum import ConfigError, Hooks, Locale, Passages, Pipeline, Reviews, summarize_passages
from cosum_plugins.evaluation.axes import Choices
from cosum_plugins.evaluation.report import Ranking, Run
from cosum_plugins.evaluation.scorer import Scorer
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.evaluation.sharing import Kept, SharingHooks
from cosum_plugins.evaluation.sources import Key, quotes_of, read_references
from cosum_plugins.shared.rouge.counting import Measure

CUTTING = ("segmentation", "terms")
RATING = ("weighting", "polarity", "aspects")


def rank(
    runs: Sequence[tuple[Choices, Pipeline]],
    reviews: Reviews,
    references: object,
    settings: Settings,
    rank_by: str | None = None,
    progress: Callable[[int], object] = lambda _: None,
) -> Ranking:
    """`progress` is called with 1 as each run is finished in the main language."""
    measures = [measure.name for measure in settings.parsed_measures()]
    default = "rouge-2" if "rouge-2" in measures else measures[0]
    if (rank_by := Measure.parse(rank_by or default).name) not in measures:
        raise ConfigError(f"Cannot rank by {rank_by}: add it to --measures.")
    pipelines = [pipeline for _, pipeline in runs]
    scorer = Scorer(read_references(references), settings, pipelines[0])
    languages = pipelines[0].by_language(reviews)
    summaries: list[dict[Key, str]] = [{} for _ in runs]
    with threadpool_limits(1):
        for place, (locale, ordered) in enumerate(languages.items()):
            for number, quotes in _summaries(pipelines, ordered, locale):
                own = summaries[number]
                own.update({key: f"{own.get(key, '')}\n{text}" for key, text in quotes.items()})
                progress(place == 0)
    scored = [
        Run(choices, pipeline.signature(languages), scorer.score(own))
        for (choices, pipeline), own in zip(runs, summaries, strict=True)
    ]
    scored.sort(key=lambda run: -run.evaluation.f(rank_by))
    return Ranking(rank_by, scored, scored[0].evaluation.notes)


def _summaries(
    pipelines: Sequence[Pipeline], ordered: pl.DataFrame, locale: Locale
) -> Iterator[tuple[int, dict[Key, str]]]:
    """Each pipeline's number and its quotes. One set of passages and ratings is held at a time."""
    for cut_alike in _alike(pipelines, range(len(pipelines)), CUTTING):
        passages = pipelines[cut_alike[0]].hooks.passages(ordered, locale)
        fitted: dict[str, Any] = {}
        for rated_alike in _alike(pipelines, cut_alike, RATING) if len(passages) else ():
            rated = replace(passages)  # a copy without what plugins derived from other ratings
            kept: Kept = {}
            for number in rated_alike:
                recipe = pipelines[number].recipe
                chosen = {s: _fit(c, passages, fitted) for s, c in recipe.chosen.items()}
                # Evidence matters to ROUGE only where it decides the order of the quotes.
                hooks = SharingHooks(chosen, kept, needs_evidence=recipe.by_support)
                if number == rated_alike[0]:
                    hooks.rate(rated)
                summary = summarize_passages(rated, hooks, recipe, fields=False)
                yield number, quotes_of(summary.iter_rows(named=True))
            rated.forget()


def _alike(
    pipelines: Sequence[Pipeline], numbers: Sequence[int], stages: Sequence[str]
) -> list[list[int]]:
    """The numbers, grouped by their pipelines' plugins and options for these stages."""
    groups = defaultdict(list)
    for number in numbers:
        groups[repr([pipelines[number].recipe.chosen.get(s) for s in stages])].append(number)
    return list(groups.values())


def _fit(choice: Any, passages: Passages, fitted: dict[str, Any]) -> Any:
    if (key := repr(choice)) not in fitted:
        fitted[key] = Hooks({choice.stage: choice}).fitted(passages).chosen[choice.stage]
    return fitted[key]
