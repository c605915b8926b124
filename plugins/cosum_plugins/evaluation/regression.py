"""Fit the regression to its sentences' ROUGE, and measure it on the documents left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import polars as pl

from cosum import Budget, Candidates, Floats, InputError, Pipeline, Reviews
from cosum_plugins.evaluation.scorer import Scorer
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.evaluation.sources import GENERAL, Key
from cosum_plugins.evaluation.texts import Normalizer
from cosum_plugins.papers.regression.choices import REGRESSORS
from cosum_plugins.papers.regression.features import Features
from cosum_plugins.papers.regression.model import Elm, Model, fit
from cosum_plugins.shared.meter import muted, part, tracked
from cosum_plugins.shared.rouge.counting import rouge2_precisions
from cosum_plugins.stages.importance.lead import Lead
from cosum_plugins.stages.importance.random import Random

FOLDS = 5
ROUGE = Settings(measures="1,2", stem=True, resamples=0)


@dataclass(frozen=True)
class Example:
    """One entity: a row of features and a ROUGE-2 precision for each of its sentences."""

    key: Key
    references: Sequence[str]
    candidates: Candidates
    table: Floats
    targets: Floats


def make_examples(
    pipeline: Pipeline,
    reviews: Reviews,
    references: Mapping[Key, Sequence[str]],
    features: Features,
) -> list[Example]:
    """The entities in the main language that have a reference in the section "general"."""
    examples = []
    for locale, ordered in [*pipeline.by_language(reviews).items()][:1]:
        named = [entity for entity, section in references if section == GENERAL]
        with part(0.3), muted():
            passages = pipeline.passages(ordered.filter(pl.col("entity").is_in(named)), locale)
        normalize = Normalizer(ROUGE.for_locale(locale), locale)
        bounds = np.flatnonzero(np.diff(passages.entity)) + 1
        entities = np.split(np.arange(len(passages)), bounds) if len(passages) else []
        for rows in tracked(entities, [*map(len, entities)]):
            key = (passages.frame["entity"].item(int(rows[0])), GENERAL)
            candidates = Candidates(passages, rows, pipeline.hooks)
            words = [[*chain(*text)] for text in normalize([*candidates.texts, *references[key]])]
            targets = np.array(rouge2_precisions(words[: len(rows)], words[len(rows) :]))
            table = features.table(candidates)
            examples.append(Example(key, references[key], candidates, table, targets))
    if len(examples) < 2:
        raise InputError(
            f"Training needs at least 2 entities with both text and a reference, and found "
            f'{len(examples)}. A reference must have its document\'s "entity", and the section '
            f"'{GENERAL}' or none. --entity-column names the documents' column."
        )
    if not any(example.targets.any() for example in examples):
        raise InputError(
            "No sentence shares two words in a row with its reference, so there is nothing to "
            "learn. Check that the references belong to these documents."
        )
    return examples


def train(examples: Sequence[Example], features: Features, elm: Elm) -> Model:
    table = np.vstack([example.table for example in examples])
    return fit(features, table, np.concatenate([example.targets for example in examples]), elm)


def held_out_report(
    examples: Sequence[Example], features: Features, elm: Elm, pipeline: Pipeline
) -> str:
    """ROUGE of each entity's summary by a model that has not seen it, beside two baselines."""
    folds, budget = min(FOLDS, len(examples)), pipeline.recipe.budget
    with part(0.65):
        summaries = _held_out_summaries(examples, features, elm, folds, budget)
    locale = examples[0].candidates.passages.locale
    with part(0.1):
        scorer = Scorer(
            {example.key: example.references for example in examples},
            ROUGE,
            Pipeline(locale=locale.code, resources=pipeline.recipe.resources),
        )
    limits = ", ".join(f"{name}: {limit}" for name, limit in vars(budget).items() if limit)
    sentences = sum(len(example.targets) for example in examples)
    lines = [
        f"Trained on {sentences:,} sentences of {len(examples):,} entities.",
        f"Held out in {folds} folds (stemmed; {limits}):",
        f"{'':8}{'ROUGE-1 recall':>16}{'F':>7}{'ROUGE-2 recall':>16}{'F':>7}",
    ]
    for name, texts in tracked(summaries.items(), len(summaries)):
        means = scorer.score(texts).sections[GENERAL].values()
        lines.append(
            f"{name:8}" + "".join(f"{100 * s.recall:16.2f}{100 * s.f:7.2f}" for s in means)
        )
    return "\n".join(lines)


def _held_out_summaries(
    examples: Sequence[Example], features: Features, elm: Elm, folds: int, budget: Budget
) -> dict[str, dict[Key, str]]:
    baselines: dict[str, Lead | Random] = {"lead": Lead(), "random": Random()}
    summaries: dict[str, dict[Key, str]] = {name: {} for name in (*REGRESSORS, *baselines)}
    for fold in tracked(range(folds), folds):
        model = train([e for i, e in enumerate(examples) if i % folds != fold], features, elm)
        for example in tracked(held_out := examples[fold::folds], len(held_out)):
            scores = {name: model.predict(example.table, name) for name in REGRESSORS}
            for name, baseline in baselines.items():
                scores[name] = baseline.cosum_importance(example.candidates).scores([])
            for name, values in scores.items():
                summaries[name][example.key] = _summary(example.candidates, values, budget)
    return summaries


def _summary(candidates: Candidates, scores: Floats, budget: Budget) -> str:
    return "\n".join(map(candidates.text, budget.fill(candidates, lambda _: scores)))
