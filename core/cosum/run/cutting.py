"""From reviews to passages: segment, clean, tokenize and find the terms."""

import numpy as np
import polars as pl

from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.data.tokens import Tokens, number
from cosum.plugins.hooks import Hooks

CUTTING = ("segmentation", "cleaning", "terms")


def cut(reviews: pl.DataFrame, locale: Locale, hooks: Hooks, first: int = 0) -> Passages:
    """`reviews` are rows of `Reviews.frame`, grouped by entity, and numbered from `first`."""
    spans = hooks.segment(reviews["text"], locale)
    if "text" not in spans.columns:
        whole, offsets = reviews["text"].to_list(), spans.select("row", "start", "end").iter_rows()
        sliced = [whole[row][start:end] for row, start, end in offsets]
        spans = spans.with_columns(text=pl.Series(sliced, dtype=pl.String))
    spans = spans.select("row", "start", "end", text=hooks.clean(spans["text"], locale))
    spans = spans.filter(pl.col("text") != "")
    tokens = locale.tokenize(spans["text"])
    words = pl.Series("words", locale.tokenizer.count_words(spans["text"], tokens))
    own = spans.with_columns(words, pl.col("row") + first)
    frame = reviews.drop("text")[spans["row"]].hstack(own)
    term_of = np.full(len(tokens.vocabulary), -1, dtype=np.int32)
    found = hooks.terms(tokens.vocabulary.filter(tokens.is_word), locale)
    terms, term_of[tokens.is_word] = number(found)
    return Passages(locale, frame.rechunk(), tokens, terms, term_of)


def join(parts: list[Passages]) -> Passages:
    """The passages of a large batch that was cut in parts."""
    parts = [part for part in parts if len(part)] or parts
    vocabulary, ids = number(pl.concat(part.tokens.vocabulary for part in parts))
    terms, term_ids = number(pl.concat(part.terms for part in parts))
    term_of, tokens = np.full(len(vocabulary), -1, dtype=np.int32), []
    for part in parts:
        own, ids = np.split(ids, [len(part.term_of)])
        own_terms, term_ids = np.split(term_ids, [len(part.terms)])
        term_of[own] = np.append(own_terms, -1)[part.term_of]
        tokens.append(own.astype(np.int32).take(part.tokens.ids))
    starts = np.concatenate([[0], *(np.diff(part.tokens.starts) for part in parts)]).cumsum()
    locale, frame = parts[0].locale, pl.concat(part.frame for part in parts)
    joined = Tokens(vocabulary, locale.fold(vocabulary), np.concatenate(tokens), starts)
    prepared = {
        name: [np.concatenate(x) for x in zip(*(p.prepared.pop(name) for p in parts), strict=True)]
        for name in list(parts[0].prepared)
    }
    return Passages(locale, frame, joined, terms, term_of, prepared=prepared)
