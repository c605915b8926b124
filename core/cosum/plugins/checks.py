"""What each hook must return. A check gives the value in its standard type or raises Breach."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, TypeVar, cast

import numpy as np
import polars as pl
from scipy.sparse import csr_array, issparse

from cosum.data.arrays import Floats, Ints, Mask, Matrix, Sparse
from cosum.data.budget import Budget
from cosum.data.candidates import Candidates
from cosum.data.locale import Locale
from cosum.data.reviews import REVIEW_SCHEMA, Reviews
from cosum.data.scorers import Aspects, Similarity
from cosum.errors import Breach
from cosum.plugins.choices import Chosen

T = TypeVar("T")
ROUNDING = 1e-6


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Breach(fault)


def instance(value: Any, kind: type[T]) -> T:
    require(isinstance(value, kind), f"something other than cosum.{kind.__name__}")
    return cast(T, value)


def reviews(value: Any) -> Reviews:
    first = instance(value, Reviews).frame[:, : len(REVIEW_SCHEMA)]
    require(first.schema == REVIEW_SCHEMA, "a frame whose columns are not REVIEW_SCHEMA")
    return cast(Reviews, value)


def locales(value: Any, main: str | None) -> dict[str, Locale]:
    require(main is None or main in value, f"no locale for '{main}'")
    return dict(value)


def context(value: Any) -> Any:
    require(hasattr(value, "__enter__"), "something other than a context manager")
    return value


def strings(value: Any, length: int) -> pl.Series:
    require(value is not None, "None in place of a column of strings")
    series = pl.Series(value, dtype=pl.String)
    require(len(series) == length, f"{len(series)} strings where {length} were needed")
    return series


def codes(value: Any, length: int, known: Collection[str]) -> pl.Series:
    series = strings(value, length)
    require(set(series.drop_nulls().unique()) <= set(known), "an unknown locale")
    return series


def spans(value: Any, texts: pl.Series) -> pl.DataFrame:
    names = ("row", "start", "end")
    is_table = isinstance(value, pl.DataFrame) and {*names} <= {*value.columns}
    require(is_table, "something other than a polars frame with columns row, start and end")
    frame: pl.DataFrame = value.cast(dict.fromkeys(names, pl.Int64))
    row, start, end = (frame[name].to_numpy() for name in names)
    require(((row >= 0) & (row < len(texts))).all(), "a row number that no text has")
    lengths = texts.str.len_chars().to_numpy()[row]
    require(((start >= 0) & (start < end) & (end <= lengths)).all(), "a span outside its text")
    ordered = (row[1:] > row[:-1]) | ((row[1:] == row[:-1]) & (start[1:] >= end[:-1]))
    require(ordered.all(), "spans that overlap or are out of order")
    return frame


def numbers(value: Any, length: int, lowest: float) -> Floats:
    require(value is not None, "None in place of scores")
    array = np.asarray(value, dtype=np.float64)
    if array.shape != (length,):
        raise Breach(f"scores of shape {array.shape} where ({length},) was needed: one a passage")
    if length and not lowest - ROUNDING <= array.min() <= array.max() <= 1 + ROUNDING:
        require(np.isfinite(array).all(), "scores that are not finite")
        span = f"from {array.min():g} to {array.max():g}"
        raise Breach(f"scores {span}, outside {lowest:g} to 1. Scale or clip them")
    return array


def matrix(value: Any, shape: tuple[int, ...]) -> Sparse:
    require(issparse(value), "something other than a scipy sparse array")
    require(value.shape == shape, f"a matrix of shape {value.shape} where {shape} was needed")
    sparse: Sparse = csr_array(value, dtype=np.float64)
    require(np.isfinite(sparse.data).all(), "weights that are not finite")
    return sparse


def marks(value: Any, length: int) -> dict[str, Mask]:
    return {
        k: numbers(value.get(k, np.zeros(length)), length, 0) > 0 for k in ("verdict", "request")
    }


def columns(value: Any, length: int) -> dict[str, Sequence[Any]]:
    named = value if isinstance(value, dict) else {}
    require(all(len(a) == length for a in chain(*named.values())), "an array of another length")
    return named


def themes(value: Any, length: int) -> list[tuple[str | None, int, Ints]]:
    return [(name, side, np.arange(length)[rows]) for name, side, rows in value if len(rows)]


def aspects(value: Any, length: int) -> Aspects:
    require(len(set(instance(value, Aspects).names)) == len(value.names), "two aspects of one name")
    members = matrix(value.members, (length, len(value.names)))
    return Aspects(value.names, members, value.profiles, value.keep_empty)


class CheckedScores:
    """A scorer goes on running the plugin's code after its hook has returned."""

    def __init__(self, value: Any, chosen: Chosen, length: int) -> None:
        require(hasattr(value, "scores"), "an object with no scores(picks) method")
        self._inner, self._chosen, self._length = value, chosen, length
        self.avoids_repeats: bool = getattr(value, "avoids_repeats", False)
        self.are_shares: bool = getattr(value, "are_shares", False)

    def scores(self, picks: Sequence[int]) -> Floats:
        return self._chosen.guard(lambda: numbers(self._inner.scores(picks), self._length, 0))


class CheckedSimilarity(CheckedScores, Similarity):
    def __init__(self, value: Any, chosen: Chosen, length: int) -> None:
        require(isinstance(value, Similarity), "something other than cosum.Similarity(vectors)")
        size = len(value)
        require(size == length, f"{size} vectors for {length} candidates: give each a row")
        if "vectors" in vars(value):  # a subclass may build them only on demand
            entries = value.vectors.data if isinstance(value.vectors, csr_array) else value.vectors
            require(np.isfinite(entries).all(), "vectors that are not finite")
        super().__init__(value, chosen, length)
        self.same_point = value.same_point

    @cached_property
    def vectors(self) -> Matrix:  # type: ignore[override]
        return cast(Matrix, self._chosen.guard(lambda: self._inner.vectors))

    def between(self, passages: Ints | None, quotes: Ints) -> Floats:
        shape = (self._length if passages is None else len(passages), len(quotes))
        return self._chosen.guard(lambda: _table(self._inner.between(passages, quotes), shape))

    def to_sums(self, passages: Ints, quotes: Ints, shares: Floats) -> Floats:
        table = partial(self._inner.to_sums, passages, quotes, shares)
        return self._chosen.guard(lambda: _table(table(), (len(passages), shares.shape[1])))


def _table(value: Any, shape: tuple[int, int]) -> Floats:
    array = np.asarray(value)
    if array.shape != shape:
        raise Breach(f"a table of shape {array.shape} where {shape} was needed")
    require(np.isfinite(array.sum()), "a table that is not finite")
    return array


def picks(value: Any, candidates: Candidates, side: int, budget: Budget) -> list[int]:
    require(value is not None, "None in place of a list of picks")
    chosen = [int(pick) for pick in value]
    require(all(0 <= pick < len(candidates) for pick in chosen), "a pick that is no candidate")
    require(len(set(chosen)) == len(chosen), "the same pick twice")
    require((candidates.polarity[chosen] * side >= 0).all(), "a pick from the opposite side")
    # A quote that is alone may be too long. Else each entity's first must fit beside its others.
    entity = candidates.entity[chosen]
    firsts = np.array(chosen, dtype=np.int64)[np.unique(entity, return_index=True)[1]]
    firsts = firsts[np.bincount(entity)[candidates.entity[firsts]] > 1]
    fits = budget.fits(candidates, list(set(chosen) - set(firsts.tolist())))[firsts]
    require(fits.all(), "picks that exceed the budget")
    return chosen


def backing(value: Any, entity: Ints, chosen: Sequence[int]) -> Ints:
    array = np.array(value)
    is_column = array.shape == entity.shape and array.dtype.kind == "i"
    require(is_column, "something other than one whole number for each candidate")
    require(array.min() >= -1 and array.max() < len(chosen), "a place that is not among the picks")
    array[list(chosen)] = np.arange(len(chosen))  # a quote always backs itself
    require((entity[list(chosen)][array] == entity)[array >= 0].all(), "another entity's pick")
    return array
