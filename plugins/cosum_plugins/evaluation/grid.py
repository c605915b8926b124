"""Summarize with many pipelines, and rank them."""

from collections.abc import Sequence

from cosum import ConfigError, Pipeline, Reviews
from cosum_plugins.evaluation.axes import Choices
from cosum_plugins.evaluation.report import Ranking, Run
from cosum_plugins.evaluation.scorer import Scorer
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.evaluation.sources import read_references, read_summaries
from cosum_plugins.shared.meter import counted, muted, part, tracked
from cosum_plugins.shared.rouge.counting import Measure


def rank(
    runs: Sequence[tuple[Choices, Pipeline]],
    reviews: Reviews,
    references: object,
    settings: Settings,
    rank_by: str | None = None,
) -> Ranking:
    measures = [measure.name for measure in settings.parsed_measures()]
    default = "rouge-2" if "rouge-2" in measures else measures[0]
    if (rank_by := Measure.parse(rank_by or default).name) not in measures:
        raise ConfigError(f"Cannot rank by {rank_by}: add it to --measures.")
    with muted():
        scorer, scored = Scorer(read_references(references), settings, runs[0][1]), []
    for choices, pipeline in tracked(runs, len(runs)):
        with part(0.9), counted(reviews.frame.height) as count:
            result = pipeline.summarize(reviews, progress=count)
        with part():
            scored.append(Run(choices, result.signature, scorer.score(read_summaries(result))))
    scored.sort(key=lambda run: -run.evaluation.f(rank_by))
    return Ranking(rank_by, scored, scored[0].evaluation.notes)
