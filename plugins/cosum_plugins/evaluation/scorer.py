"""Score any number of systems against one set of references."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from statistics import fmean

import numpy as np

from cosum import Floats, InputError, Locale, Pipeline
from cosum_plugins.evaluation.report import Evaluation
from cosum_plugins.evaluation.settings import Settings
from cosum_plugins.evaluation.sources import Key
from cosum_plugins.evaluation.texts import Normalizer
from cosum_plugins.shared.meter import muted, part, tracked
from cosum_plugins.shared.rouge.counting import Score, combine

TEXTS_TO_TELL_THE_LANGUAGE = 500
_OTHER_LETTER = re.compile(r"[^\W\x00-\x7f]")
_INNER_SENTENCE_END = re.compile(r"[a-z][.!?] +[A-Z]")


class Scorer:
    """Holds the references' tokens. `pipeline` gives their locale, or detects it."""

    def __init__(
        self, references: Mapping[Key, Sequence[str]], settings: Settings, pipeline: Pipeline
    ) -> None:
        texts = [*chain.from_iterable(references.values())]
        with muted():
            self._locale = _locale_of(texts, settings, pipeline)
        self._settings = settings.for_locale(self._locale)
        self._measures = settings.parsed_measures()
        self._signature = self._settings.signature(self._locale)
        self._normalize = Normalizer(self._settings, self._locale)
        tokens = iter(self._normalize(texts))
        self._references = {key: [*islice(tokens, len(own))] for key, own in references.items()}
        self.notes = self._warnings(texts, "references")

    def score(self, summaries: Mapping[Key, str]) -> Evaluation:
        """A reference with no summary scores 0, so that saying nothing is never a gain."""
        settings = self._settings
        texts = [summaries.get(key, "") for key in self._references]
        notes = [*self._unmatched(summaries), *self.notes, *self._warnings(texts, "summaries")]
        with part(0.2):
            tokens = self._normalize(texts)
        entities: dict[str, dict[str, dict[str, Score]]] = defaultdict(dict)
        pairs = zip(self._references.items(), tokens, strict=True)
        with part(0.7):
            for ((entity, section), references), own in tracked(pairs, len(tokens)):
                entities[section][entity] = {
                    m.name: combine(m.overlaps(own, references), settings.combine, settings.beta)
                    for m in self._measures
                }
        means, intervals = {}, {}
        for section, scores in tracked(entities.items(), len(entities)):
            table = np.array([[*scores[entity].values()] for entity in sorted(scores)])
            means[section] = self._by_measure(table.mean(axis=0))
            if settings.resamples and len(table) > 1:  # one entity would claim certainty
                low, high = map(self._by_measure, _bootstrap(table, settings))
                intervals[section] = {name: (low[name], high[name]) for name in low}
        words = fmean(sum(map(len, sentences)) for sentences in tokens)
        lines = fmean(sum(map(bool, sentences)) for sentences in tokens)
        return Evaluation(self._signature, means, intervals, dict(entities), words, lines, notes)

    def _by_measure(self, table: Floats) -> dict[str, Score]:
        return {m.name: Score(*row) for m, row in zip(self._measures, table.tolist(), strict=True)}

    def _unmatched(self, summaries: Mapping[Key, str]) -> list[str]:
        missing = [key for key in self._references if key not in summaries]
        spare = [key for key in summaries if key not in self._references]
        if len(missing) == len(self._references):
            raise InputError(
                "No summary has a reference with the same entity and section. The summaries have "
                f"{_some(spare) or 'none'}; the references have {_some(missing)}. "
                "The section 'general' is made by --overall."
            )
        remarks = {"No summary, so scored 0": missing, "No reference, so left out": spare}
        return [f"{remark}: {_some(keys)}." for remark, keys in remarks.items() if keys]

    def _warnings(self, texts: Sequence[str], role: str) -> list[str]:
        settings, notes = self._settings, []
        if settings.tokenizer == "rouge155" and (count := _matching(_OTHER_LETTER, texts)):
            notes.append(
                f"The tokenizer rouge155 drops non-ASCII letters, which {count:,} of the {role} "
                "have. --tokenizer locale keeps them."
            )
        by_lines = settings.split == "lines" and any(m.kind == "l" for m in self._measures)
        if by_lines and (count := _matching(_INNER_SENTENCE_END, texts)):
            notes.append(
                f"rouge-l takes a line as one sentence, but {count:,} of the {role} have several "
                "on a line. --split sentences parts them."
            )
        return notes


def _locale_of(texts: Sequence[str], settings: Settings, pipeline: Pipeline) -> Locale:
    recipe = pipeline.recipe
    if recipe.locale or settings.tokenizer == "rouge155":
        return pipeline.main_locale(recipe.locale or "en")
    sample = texts[:: len(texts) // TEXTS_TO_TELL_THE_LANGUAGE + 1]
    try:
        return next(iter(pipeline.by_language(pipeline.load(sample))))
    except (InputError, StopIteration):
        raise InputError(
            "Cannot tell the references' language. Pass --locale CODE or --tokenizer rouge155."
        ) from None


def _bootstrap(table: Floats, settings: Settings) -> Floats:
    """Percentile bounds of the mean over the first axis, which is resampled from a fixed seed."""
    random, size = np.random.default_rng(0), len(table)
    flat = table.reshape(size, -1)
    blocks = np.array_split(np.arange(settings.resamples), settings.resamples * size // 50_000 + 1)
    draws = (random.integers(size, size=(len(block), size)) for block in blocks)
    means = np.concatenate([flat[draw].mean(axis=1) for draw in tracked(draws, len(blocks))])
    tail = (1 - settings.confidence) / 2
    bounds: Floats = np.quantile(means, [tail, 1 - tail], axis=0)
    return bounds.reshape(2, *table.shape[1:])


def _matching(pattern: re.Pattern[str], texts: Iterable[str]) -> int:
    return sum(1 for text in texts if pattern.search(text))


def _some(keys: Sequence[Key]) -> str:
    named = ", ".join(f"'{entity}' ({section})" for entity, section in keys[:2])
    return f"{named} and {len(keys) - 2:,} more" if len(keys) > 2 else named
