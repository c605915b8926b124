"""Typed, checked calls to one pipeline's own plugins."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import pluggy
import polars as pl

from cosum.data.arrays import Ints
from cosum.data.budget import Budget
from cosum.data.candidates import Candidates
from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.data.results import Result
from cosum.data.reviews import ReadOptions, Reviews
from cosum.data.scorers import Importance, Similarity
from cosum.hookspecs import HookSpecs
from cosum.plugins import checks
from cosum.plugins.choices import Chosen, configure
from cosum.plugins.discovery import find
from cosum.plugins.recipe import Recipe
from cosum.plugins.stages import STAGES

T = TypeVar("T")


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

    def _call(self, stage: str, check: Callable[..., T], *facts: Any, **arguments: Any) -> T:
        """Call the stage's hook with `arguments`, and check its value against `facts`."""
        return self.chosen[stage].guard(lambda: check(self._callers[stage](**arguments), *facts))

    def load(self, source: object, options: ReadOptions) -> Reviews:
        return self._call("input", checks.reviews, source=source, options=options)

    def locales(self, main: str | None, resources: Path | None) -> Mapping[str, Locale]:
        return self._call("resources", checks.locales, main, main=main, resources=resources)

    def detect(self, reviews: Reviews, locales: Mapping[str, Locale]) -> pl.Series:
        size = reviews.frame.height
        return self._call("language", checks.codes, size, locales, reviews=reviews, locales=locales)

    def workers(self, jobs: int | None, scheduler: str | None, size: int) -> Any:
        return self._call("execution", checks.context, jobs=jobs, scheduler=scheduler, size=size)

    def segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        return self._call("segmentation", checks.spans, texts, texts=texts, locale=locale)

    def clean(self, texts: pl.Series, locale: Locale) -> pl.Series:
        return self._call("cleaning", checks.strings, len(texts), texts=texts, locale=locale)

    def terms(self, words: pl.Series, locale: Locale) -> pl.Series:
        return self._call("terms", checks.strings, len(words), vocabulary=words, locale=locale)

    def fitted(self, passages: Passages) -> "Hooks":
        """Copies of the plugins that have seen the collection. These ones stay as they are."""
        copies: dict[int, Any] = {}
        chosen = {
            stage: replace(choice, plugin=choice.guard(partial(deepcopy, choice.plugin, copies)))
            for stage, choice in self.chosen.items()
        }
        (hooks := Hooks(chosen)).call_each("cosum_fit", passages)
        return hooks

    def call_each(self, hook: str, passages: Passages) -> dict[str, Sequence[Any]]:
        """A hook that a plugin of any stage may have. Gives the named arrays that they return."""
        named: dict[str, Sequence[Any]] = {}
        once_each = {id(choice.plugin): choice for choice in self.chosen.values()}
        for choice in once_each.values() if len(passages) else ():
            others = [seat for stage, seat in self._seats.items() if stage != choice.stage]
            value = partial(self._manager.subset_hook_caller(hook, others), passages=passages)
            named |= choice.guard(partial(checks.columns, choice.guard(value), len(passages)))
        return named

    def rate(self, passages: Passages) -> None:
        """Fill in the passages' weights, polarity and aspects."""
        size, shape = len(passages), (len(passages), len(passages.terms))
        passages.weights = self._call("weighting", checks.matrix, shape, passages=passages)
        for stage in ("polarity", "correction"):
            passages.polarity = self._call(stage, checks.numbers, size, -1, passages=passages)
        passages.marks = self._call("marking", checks.marks, size, passages=passages)
        if "aspects" in self.chosen:
            passages.aspects = self._call("aspects", checks.aspects, size, passages=passages)

    def themes(self, candidates: Candidates) -> list[tuple[str | None, int, Ints]]:
        if "themes" not in self.chosen:
            return []
        return self._call("themes", checks.themes, len(candidates), candidates=candidates)

    def importance(self, candidates: Candidates) -> Importance:
        facts = self.chosen["importance"], len(candidates)
        return self._call("importance", checks.CheckedScores, *facts, candidates=candidates)

    def similarity(self, candidates: Candidates) -> Similarity:
        facts = self.chosen["similarity"], len(candidates)
        return self._call("similarity", checks.CheckedSimilarity, *facts, candidates=candidates)

    def select(self, candidates: Candidates, side: int, budget: Budget) -> list[int]:
        arguments = {"candidates": candidates, "side": side, "budget": budget}
        return self._call("selection", checks.picks, *arguments.values(), **arguments)

    def evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        arguments = {"candidates": candidates, "picks": picks, "side": side}
        return self._call("evidence", checks.backing, candidates.entity, picks, **arguments)

    def analyze(self, reviews: Reviews, recipe: Recipe, summarize: Callable[..., Result]) -> Result:
        arguments = {"reviews": reviews, "recipe": recipe, "summarize": summarize}
        return self._call("analysis", lambda value: checks.instance(value, Result), **arguments)

    def write(self, result: Result, stream: BinaryIO) -> None:
        self._call("format", lambda _: None, result=result, stream=stream)


def render(result: Result, format: str, options: Mapping[str, Any]) -> bytes:
    stream = BytesIO()
    Hooks({"format": configure(find(format, "format"), options)}).write(result, stream)
    return stream.getvalue()
