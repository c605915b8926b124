"""From reviews to passages: segment, clean, tokenize and find the terms."""

import numpy as np
import polars as pl

from cosum.data.locale import Locale
from cosum.data.passages import Passages
from cosum.data.tokens import number
from cosum.plugins.hooks import Hooks


def cut(reviews: pl.DataFrame, locale: Locale, hooks: Hooks) -> Passages:
    """`reviews` are rows of `Reviews.frame`, grouped by entity."""
    spans = hooks.segment(reviews["text"], locale)
    if "text" not in spans.columns:
        whole, offsets = reviews["text"].to_list(), spans.select("row", "start", "end").iter_rows()
        sliced = [whole[row][start:end] for row, start, end in offsets]
        spans = spans.with_columns(text=pl.Series(sliced, dtype=pl.String))
    spans = spans.select("row", "start", "end", text=hooks.clean(spans["text"], locale))
    spans = spans.filter(pl.col("text") != "")
    tokens = locale.tokenize(spans["text"])
    words = pl.Series("words", locale.tokenizer.count_words(spans["text"], tokens))
    frame = reviews.drop("text")[spans["row"]].hstack(spans.with_columns(words))
    term_of = np.full(len(tokens.vocabulary), -1, dtype=np.int32)
    found = hooks.terms(tokens.vocabulary.filter(tokens.is_word), locale)
    terms, term_of[tokens.is_word] = number(found)
    return Passages(locale, frame.rechunk(), tokens, terms, term_of)
