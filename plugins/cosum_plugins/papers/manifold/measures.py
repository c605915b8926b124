"""Xu et al.'s two measures of a summary, which need no reference."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

import numpy as np
import polars as pl

from cosum import (
    Candidates,
    ConfigError,
    Hooks,
    Ints,
    Passages,
    Pipeline,
    ReadOptions,
)
from cosum_plugins.papers.manifold.graph import Form, entity_rows, factors, term_weights
from cosum_plugins.shared.graphs.walks import Graph

COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("entity", "locale", "aspect", "polarity"), pl.String),
    "quotes": pl.List(pl.String),
    "coverage": pl.Float64,
    "similarity": pl.Float64,
}


def opinion_measures(
    reviews: object,
    *,
    plugins: Iterable[object] = (),
    opinion: float = 0.5,
    form: Form = "paper",
    **settings: Any,
) -> pl.DataFrame:
    """Summarize, and give each section with quotes its opinion `coverage` and `similarity`.

    `reviews` and `settings` are as for `cosum.summarize`. `opinion` (λ) and `form` define the
    edges that are measured, whichever plugins pick the quotes.
    """
    if form not in get_args(Form) or not 0 <= opinion <= 1:
        raise ConfigError("'form' must be 'paper' or 'cosine', and 'opinion' from 0 to 1.")
    options = ReadOptions.take(settings)
    pipeline, rows = Pipeline(plugins, **settings), []
    for locale, ordered in pipeline.by_language(pipeline.load(reviews, options)).items():
        passages, hooks = pipeline.analyze(ordered, locale)
        for section in _sections(pipeline, passages, hooks):
            picks = np.array(section["passage"])
            measures = _measure(passages, hooks, picks, section["aspect"], opinion, form)
            rows.append(section | measures | {"locale": locale.code})
    return pl.DataFrame(rows, schema=COLUMNS)


def _sections(pipeline: Pipeline, passages: Passages, hooks: Hooks) -> Iterator[dict[str, Any]]:
    """Each section that has quotes, with their texts and their rows among the passages."""
    if not len(passages):
        return
    summary = pipeline.sections(passages, hooks)
    for nested in ("sections", "points"):
        summary = summary.explode(nested, empty_as_null=False).unnest(nested)
    spans = passages.frame.select("entity", "field", "start", review="id")
    yield from (
        summary.join(
            spans.with_row_index("passage"), spans.columns, nulls_equal=True, maintain_order="left"
        )
        .group_by("entity", "aspect", "polarity", maintain_order=True)
        .agg("passage", quotes="text")
        .iter_rows(named=True)
    )


def _measure(
    passages: Passages, hooks: Hooks, picks: Ints, aspect: str | None, opinion: float, form: Form
) -> dict[str, float | None]:
    rows = entity_rows(passages, picks[0])
    candidates = Candidates(passages, rows, hooks)
    if passages.aspects and aspect is not None:
        column = passages.aspects.names.index(aspect)
        is_member = passages.aspects.members[rows].toarray()[:, column] > 0
        candidates = Candidates(passages, rows[is_member], hooks, column)
    vectors = factors(passages, rows, term_weights(candidates, opinion), form)
    quotes, pairs = picks - rows[0], len(picks) * (len(picks) - 1)
    return {
        "coverage": float(Graph(vectors).degrees()[quotes].mean()),
        "similarity": float(Graph(vectors[quotes]).degrees().sum() / pairs) if pairs else None,
    }
