"""The work of `cosum.testing.check_plugin`."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import product
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import (
    Candidates,
    CosumError,
    Hooks,
    InputError,
    Passages,
    Pipeline,
    PluginError,
    Reviews,
)
from cosum.plugins import checks
from cosum.plugins.choices import identify
from cosum.run.sections import summarize_passages

_THINGS = {"kettle": ("lid", "handle", "spout"), "tent": ("zip", "floor", "fabric")}
_REVIEWS = (
    (5, "The {0} is very good. I love the sturdy {0}, and the price is great."),
    (4, "A good {0} for the price. The delivery was fast, but the manual is bad."),
    (3, "It came on Monday. The {0} is grey."),
    (2, "The {0} is really bad. The flimsy {0} broke after a week."),
    (1, "Terrible {0}, and the service was rude. Do not buy it!"),
)
SAMPLE = [
    {"entity": entity, "rating": rating, "text": text.format(thing)}
    for entity, things in _THINGS.items()
    for thing, (rating, text) in product(things, _REVIEWS)
]
_SMALL_INPUTS = {"no reviews": "", "one sentence": "The lid is good.", "no terms": "It is. ?!"}
_SCORING = {"importance", "similarity"}


def check_plugin(plugin: object, reviews: object = SAMPLE, **settings: Any) -> None:
    """Raise AssertionError unless the plugin, given by name or as an object, conforms.

    It must return finite values of the right shape, give the same result twice, pickle before
    and after fitting, and work on a batch with terms that its fit did not see. On empty and
    one-sentence input it must work, or refuse with an InputError.

    `reviews` replaces the English sample. `settings` are those of `Pipeline`, such as `options`,
    `preset` and `locale`; `plugins` adds others that this one needs.
    """
    with _step("when loaded"):
        stages = [stage for stage, _ in identify(plugin)]
        pipeline = Pipeline([*settings.pop("plugins", ()), plugin], **settings)
        probe = partial(_values, pipeline, stages)
    with _step("on the sample"):
        loaded = pipeline.load(reviews)
        first = _output(pipeline, loaded)
        if "format" in stages and not first[1]:
            raise PluginError("The format wrote nothing. Pass its bytes to stream.write.")
        locale, ordered = next(iter(pipeline.by_language(loaded).items()))
        whole = pipeline.passages(ordered, locale)
        fitted = pipeline.hooks.fitted(replace(whole))
        values = probe(fitted, whole)
    with _step("when run again"):
        _require_same(values, probe(pipeline.hooks.fitted(replace(whole)), whole))
        copy = _through_pickle(pipeline)
        _require_same(first, _output(copy, copy.load(reviews)))
    with _step("when pickled after its fit"):
        _require_same(values, probe(_through_pickle(fitted), whole))
    with _step("on a batch other than the one it was fitted to"), suppress(InputError):
        half = pipeline.passages(ordered.head((ordered.height + 1) // 2), locale)
        probe(fitted, half)
        probe(pipeline.hooks.fitted(replace(half)), whole)
    for name, text in _SMALL_INPUTS.items():
        frame = loaded.frame.head(int(bool(text))).with_columns(text=pl.lit(text))
        with _step(f"on input with {name}"), suppress(InputError):
            _output(pipeline, replace(loaded, frame=frame))
            if text and _SCORING & {*stages}:
                small = pipeline.passages(frame, locale)
                probe(pipeline.hooks.fitted(replace(small)), small)


@contextmanager
def _step(when: str) -> Iterator[None]:
    try:
        yield
    except CosumError as error:
        raise AssertionError(f"The check failed {when}. {error}") from error


def _require_same(first: object, second: object) -> None:
    if first != second:
        raise PluginError("The result changed. Seed what is random, and keep all state on self.")


def _through_pickle(value: Any) -> Any:
    try:
        return pickle.loads(pickle.dumps(value))
    except Exception as error:
        raise PluginError(
            f"A plugin must pickle to reach the workers: {type(error).__name__}: {error}"
        ) from error


def _output(pipeline: Pipeline, reviews: Reviews) -> tuple[object, bytes]:
    result, stream = pipeline.summarize(reviews, jobs=1), BytesIO()
    pipeline.hooks.write(result, stream)
    return result.frame.to_dicts(), stream.getvalue()


def _values(pipeline: Pipeline, stages: list[str], hooks: Hooks, batch: Passages) -> list[object]:
    """What the hooks return for one batch, also those that the selection would not call."""
    passages = replace(batch)  # with nothing derived yet
    if not len(passages):
        return []
    hooks.rate(passages)
    arrays: list[Any] = [passages.weights.toarray(), passages.polarity]
    candidates = Candidates(passages, np.flatnonzero(passages.entity == passages.entity[-1]), hooks)
    size = len(candidates)
    histories = [[], [size - 1], sorted({0, size - 1})]
    if "importance" in stages:
        arrays += [np.array(candidates.importance.scores(picks)) for picks in histories]
    if "similarity" in stages:
        similarity = candidates.similarity
        vectors = csr_array(similarity.vectors)
        hooks.chosen["similarity"].guard(lambda: checks.matrix(vectors, (size, vectors.shape[1])))
        arrays += [similarity.between(rows, np.array([0])) for rows in (None, np.array([size - 1]))]
        arrays += [np.array(similarity.scores(picks)) for picks in histories]
    summary = summarize_passages(passages, hooks, replace(pipeline.recipe, overall=True), False)
    return [*(array.tolist() for array in arrays), summary.to_dicts()]
