"""cosum.evaluate and cosum.evaluate_grid."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from cosum import Pipeline
from cosum_plugins.evaluation.axes import Axes, combinations
from cosum_plugins.evaluation.grid import rank
from cosum_plugins.evaluation.report import Evaluation, Ranking
from cosum_plugins.evaluation.scorer import Scorer
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.evaluation.sources import read_references, read_summaries
from cosum_plugins.shared.meter import part


def evaluate(
    summaries: object,
    references: object,
    *,
    locale: str | None = None,
    resources: str | PathLike[str] | None = None,
    **settings: Any,
) -> Evaluation:
    """ROUGE of summaries against references.

    Each is a path, a Result, or a list of records with entity, section and text. A list of
    strings is one entity's summary, or its references. `settings` are the command's flags:
    measures, tokenizer, split, stem, lemmas, drop_stopwords, combine, beta, words, bytes,
    resamples and confidence.
    """
    chosen, pipeline = Settings(**settings), Pipeline(locale=locale, resources=resources)
    texts = read_summaries(summaries)
    with part(0.2):
        scorer = Scorer(read_references(references), chosen, pipeline)
    with part():
        return scorer.score(texts)


def evaluate_grid(
    reviews: object,
    references: object,
    grid: Axes,
    *,
    rouge: Mapping[str, Any] | None = None,
    rank_by: str | None = None,
    **base: Any,
) -> Ranking:
    """Summarize `reviews` with every combination in `grid`, and rank them by ROUGE.

    `grid` maps a stage, "preset" or an option to its values. `rouge` holds the settings of
    `evaluate`, and `base` the arguments of `Pipeline` that all runs share.
    """
    settings, runs = Settings(**rouge or {}), combinations(grid, base)
    return rank(runs, runs[0][1].load(reviews), references, settings, rank_by)
