"""Typed, checked calls to one pipeline's own plugins."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, BinaryIO, TypeVar

import numpy as np
import pluggy
import polars as pl

from cosum.data.arrays import Floats, Ints, Matrix
from cosum.data.budget import Budget
from cosum.data.candidates import Candidates
from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.data.results import Result
from cosum.data.reviews import ReadOptions, Reviews
from cosum.data.scorers import Importance, Similarity
from cosum.data.tokens import number
from cosum.errors import CosumError
from cosum.hookspecs import HookSpecs
from cosum.plugins import checks
from cosum.plugins.choices import Chosen
from cosum.plugins.stages import STAGES
from cosum.run.tidy import tidy

T = TypeVar("T")


def guarded(chosen: Chosen, work: Callable[[], T]) -> T:
    """Run a plugin's code, and name the plugin if it fails."""
    try:
        return work()
    except (CosumError, BrokenPipeError, MemoryError):
        raise
    except checks.Breach as breach:
        raise chosen.blame(f"returned {breach}.") from None
    except Exception as error:
        raise chosen.blame(f"failed: {type(error).__name__}: {error}") from error


@dataclass(frozen=True)
class _CheckedScores:
    chosen: Chosen
    inner: Importance
    length: int

    @property
    def avoids_repeats(self) -> bool:
        return getattr(self.inner, "avoids_repeats", False)

    def scores(self, picks: Sequence[int]) -> Floats:
        return guarded(
            self.chosen, lambda: checks.numbers(self.inner.scores(picks), self.length, 0)
        )


class _CheckedSimilarity(Similarity):
    def __init__(self, chosen: Chosen, inner: Similarity) -> None:
        self._chosen, self._inner, self.same_point = chosen, inner, inner.same_point
        self._checked = _CheckedScores(chosen, inner, len(inner))

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        return guarded(self._chosen, lambda: self._inner.vectors)

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        shape = (len(self._inner if passages is None else passages), len(quotes))
        return guarded(
            self._chosen, lambda: checks.table(self._inner.between(passages, quotes), *shape)
        )

    def scores(self, picks: Sequence[int]) -> Floats:
        return self._checked.scores(picks)


class _Seat:
    """A plugin's hooks for one stage. It may have other stages' hooks and not be chosen there."""

    def __init__(self, choice: Chosen) -> None:
        elsewhere = {spec.hook for stage, spec in STAGES.items() if stage != choice.stage}
        for name in dir(choice.plugin):
            if name.startswith("cosum_") and name not in elsewhere:
                setattr(self, name, getattr(choice.plugin, name))

    def __dir__(self) -> list[str]:
        return list(vars(self))  # pluggy inspects every name, slowly


class Hooks:
    """A PluginManager that holds only the chosen plugins. It pickles as those plugins."""

    def __init__(self, chosen: Mapping[str, Chosen]) -> None:
        self.chosen = dict(chosen)
        self._manager = pluggy.PluginManager("cosum")
        self._manager.add_hookspecs(HookSpecs)
        self._seats = {stage: _Seat(choice) for stage, choice in self.chosen.items()}
        self._callers = {stage: self._register(choice) for stage, choice in self.chosen.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return Hooks, (self.chosen,)

    def _register(self, choice: Chosen) -> pluggy.HookCaller:
        seat, hook = self._seats[choice.stage], STAGES[choice.stage].hook
        for name in (hook, *vars(seat)):
            if not hasattr(getattr(seat, name, None), "cosum_impl"):
                raise choice.blame(f"needs a method {name} marked with @cosum.hookimpl.")
        try:
            self._manager.register(seat, choice.stage)
            self._manager.check_pending()
        except pluggy.PluginValidationError as error:
            raise choice.blame(f"does not fit the hooks: {error}") from None
        caller: pluggy.HookCaller = getattr(self._manager.hook, hook)
        return caller

    def _call(self, stage: str, check: Callable[[Any], T], **arguments: Any) -> T:
        return guarded(self.chosen[stage], lambda: check(self._callers[stage](**arguments)))

    def load(self, source: object, options: ReadOptions) -> Reviews:
        return self._call("input", checks.reviews, source=source, options=options)

    def detect(self, reviews: Reviews, locales: Mapping[str, Locale]) -> pl.Series:
        def check(value: Any) -> pl.Series:
            codes = checks.strings(value, reviews.frame.height)
            checks.require(set(codes.drop_nulls().unique()) <= set(locales), "an unknown locale")
            return codes

        return self._call("language", check, reviews=reviews, locales=locales)

    def passages(self, reviews: pl.DataFrame, locale: Locale) -> Passages:
        """Segment, tokenize and find the terms of rows of `Reviews.frame`, grouped by entity."""
        texts = reviews["text"]
        spans = self._call(
            "segmentation", lambda value: checks.spans(value, texts), texts=texts, locale=locale
        )
        if "text" not in spans.columns:
            whole, offsets = texts.to_list(), spans.select("row", "start", "end").iter_rows()
            sliced = [whole[row][start:end] for row, start, end in offsets]
            spans = spans.with_columns(text=pl.Series(sliced, dtype=pl.String))
        tidied = tidy(spans["text"], locale.settings.get("respace", ()))
        spans = spans.select("row", "start", "end", text=tidied)
        spans = spans.filter(pl.col("text") != "")
        tokens = locale.tokenize(spans["text"])
        words = pl.Series("words", locale.tokenizer.count_words(spans["text"], tokens))
        frame = reviews.drop("text")[spans["row"]].hstack(spans.with_columns(words))
        vocabulary = tokens.vocabulary.filter(tokens.is_word)
        found = self._call(
            "terms",
            lambda value: checks.strings(value, len(vocabulary)),
            vocabulary=vocabulary,
            locale=locale,
        )
        term_of = np.full(len(tokens.vocabulary), -1, dtype=np.int32)
        terms, term_of[tokens.is_word] = number(found)
        return Passages(locale, frame.rechunk(), tokens, terms, term_of)

    def fitted(self, passages: Passages) -> "Hooks":
        """Copies of the plugins that have seen the collection. These ones stay as they are."""
        copies: dict[int, Any] = {}
        chosen = {
            stage: replace(choice, plugin=guarded(choice, partial(deepcopy, choice.plugin, copies)))
            for stage, choice in self.chosen.items()
        }
        hooks = Hooks(chosen)
        once_each = {id(choice.plugin): choice for choice in chosen.values()}
        for choice in once_each.values() if len(passages) else ():
            others = [seat for stage, seat in hooks._seats.items() if stage != choice.stage]
            fit = hooks._manager.subset_hook_caller("cosum_fit", others)
            guarded(choice, partial(fit, passages=passages))
        return hooks

    def rate(self, passages: Passages) -> None:
        """Fill in the passages' weights, polarity and aspects."""
        size, shape = len(passages), (len(passages), len(passages.terms))
        passages.weights = self._call(
            "weighting", lambda value: checks.matrix(value, shape), passages=passages
        )
        polarity = self._call(
            "polarity", lambda value: checks.numbers(value, size, -1), passages=passages
        )
        # Whatever the method, nothing from a pros field is a complaint, nor the reverse.
        passages.polarity = np.where(polarity * passages.frame["side"].to_numpy() < 0, 0, polarity)
        if "aspects" in self.chosen:
            passages.aspects = self._call(
                "aspects", lambda value: checks.aspects(value, size), passages=passages
            )

    def importance(self, candidates: Candidates) -> Importance:
        def check(value: Any) -> Importance:
            checks.require(hasattr(value, "scores"), "an object with no scores(picks) method")
            return _CheckedScores(self.chosen["importance"], value, len(candidates))

        return self._call("importance", check, candidates=candidates)

    def similarity(self, candidates: Candidates) -> Similarity:
        def check(value: Any) -> Similarity:
            inner = checks.similarity(value, len(candidates))
            return _CheckedSimilarity(self.chosen["similarity"], inner)

        return self._call("similarity", check, candidates=candidates)

    def select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        def check(value: Any) -> list[int]:
            return checks.picks(value, candidates, side, budget)

        return self._call("selection", check, candidates=candidates, side=side, budget=budget)

    def evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        def check(value: Any) -> Ints:
            return checks.backing(value, len(candidates), picks)

        return self._call("evidence", check, candidates=candidates, picks=picks, side=side)

    def write(self, result: Result, stream: BinaryIO) -> None:
        self._call("format", lambda _: None, result=result, stream=stream)
