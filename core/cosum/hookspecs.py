"""The hooks. A plugin implements its stage's hook, and may add `cosum_fit` or `cosum_prepare`.

As always with pluggy, an implementation may leave out the arguments that it does not need.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, BinaryIO, Protocol

import pluggy

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from contextlib import AbstractContextManager
    from pathlib import Path

    import polars as pl

    from cosum.data.arrays import Floats, Ints, Mask, Sparse
    from cosum.data.budget import Budget
    from cosum.data.candidates import Candidates
    from cosum.data.locale import Locale
    from cosum.data.passages import Passages
    from cosum.data.results import Result
    from cosum.data.reviews import ReadOptions, Reviews
    from cosum.data.scorers import Aspects, Importance, Similarity

    Workers = AbstractContextManager[Callable[[Iterable[Callable[[], Any]]], Iterable[Any]]]

hookimpl = pluggy.HookimplMarker("cosum")
_hookspec = pluggy.HookspecMarker("cosum")(firstresult=True)


class HookSpecs(Protocol):
    @_hookspec
    def cosum_load(self, source: object, options: ReadOptions) -> Reviews:
        """Once a run: turn paths, a binary stream, strings, records or a frame into reviews."""

    @_hookspec
    def cosum_locales(self, main: str | None, resources: Path | None) -> Mapping[str, Locale]:
        """Every locale by its code; or, under the key `main`, the run's main language."""

    @_hookspec
    def cosum_detect(self, reviews: Reviews, locales: Mapping[str, Locale]) -> pl.Series:
        """Once a run, unless a locale was given: a key of `locales` for each row of the frame.

        Null leaves the row out of the summary; it is counted and reported.
        """

    @_hookspec
    def cosum_workers(self, jobs: int | None, scheduler: str | None, size: int) -> Workers:
        """Once a run: a context that gives a function from tasks to their results, in order."""

    @_hookspec
    def cosum_segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        """Once a batch: spans as columns `row`, `start`, `end`, in order and not overlapping.

        Offsets count code points. Add the spans' `text` if you have it: that saves slicing.
        """

    @_hookspec
    def cosum_clean(self, texts: pl.Series, locale: Locale) -> pl.Series:
        """Once a batch: each passage as it is to be read and quoted. An empty one is dropped."""

    @_hookspec
    def cosum_terms(self, vocabulary: pl.Series, locale: Locale) -> pl.Series:
        """Once a batch: the term for each distinct lower-case word, or null to drop it."""

    @_hookspec
    def cosum_fit(self, passages: Passages) -> None:
        """Once a language, on the collection or an even sample of it: learn, and keep it on self.

        Term numbers differ from batch to batch, so keep what you learn by the term's text.
        """

    @_hookspec
    def cosum_prepare(self, passages: Passages) -> Mapping[str, Sequence[Any]]:
        """Once a part of a very large entity: named arrays, to be joined in `passages.prepared`."""

    @_hookspec
    def cosum_weight(self, passages: Passages) -> Sparse:
        """Once a batch: a weight for each entry of `passages.counts`, in the same shape."""

    @_hookspec
    def cosum_polarity(self, passages: Passages) -> Floats:
        """Once a batch: a score from -1 to 1 for each passage.

        The sign is the side: above 0 praise, below 0 a complaint, and 0 neither. The magnitude is
        how sure that side is, as a chance, whatever the other passages score.
        """

    @_hookspec
    def cosum_correct(self, passages: Passages) -> Floats:
        """Once a batch: `passages.polarity`, with what must hold under any polarity method."""

    @_hookspec
    def cosum_mark(self, passages: Passages) -> Mapping[str, Mask]:
        """Once a batch: which passages are a bare "verdict", and which a "request"."""

    @_hookspec
    def cosum_aspects(self, passages: Passages) -> Aspects:
        """Once a batch, after polarity: which passages speak of which aspects."""

    @_hookspec
    def cosum_themes(self, candidates: Candidates) -> Sequence[tuple[str | None, int, Ints]]:
        """Once a set of candidates: each theme's name, side and candidates, its quote first."""

    @_hookspec
    def cosum_importance(self, candidates: Candidates) -> Importance:
        """At most once a set of candidates: an object that scores them all, given the picks."""

    @_hookspec
    def cosum_similarity(self, candidates: Candidates) -> Similarity:
        """At most once a set of candidates: their vectors, and their nearness to the picks."""

    @_hookspec
    def cosum_select(self, candidates: Candidates, side: int, budget: Budget) -> Sequence[int]:
        """Once a section: the candidates to quote. `side` is 1, -1, or 0 for --overall."""

    @_hookspec
    def cosum_evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        """Once a section: for each candidate, the place in `picks` that it backs, or -1."""

    @_hookspec
    def cosum_analyze(self, reviews: Reviews, recipe: Any, summarize: Callable[..., Any]) -> Result:
        """Once a run, around it: call `summarize(reviews, recipe)`, and add to its result."""

    @_hookspec
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        """Write the result. A class attribute `extensions` lets -o choose the format."""
