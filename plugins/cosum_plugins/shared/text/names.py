"""Tell names from other words by how reviewers write them."""

import polars as pl

from cosum import Locale

WORD = r"\p{L}[\p{L}\p{M}\p{N}]*"
_TITLED = r"^\p{Lu}.*\p{Ll}"


def capitals(texts: pl.DataFrame, locale: Locale) -> pl.DataFrame:
    """For each `entity` and lower-case `word`: its `uses` inside a sentence, and its `capitals`.

    It is empty for a language that gives every noun a capital.
    """
    if locale.settings.get("capital_nouns"):
        texts = texts.clear()
    word, previous = pl.col("word"), pl.col("word").shift()
    # The full stop keeps a text's first word from following the last text's last.
    words = ("." + pl.col("text")).str.extract_all(rf"{WORD}|[.!?:\n]")
    inside = (
        texts.lazy()
        .filter(pl.col("text").str.contains(r"\b\p{Ll}"))  # unlike A Text In Title Case
        .select("entity", word=words)
        .explode("word", empty_as_null=False)
        .filter(previous.str.contains(r"^\p{L}"), word.str.contains(r"\p{Ll}"))
        .with_columns(word.str.to_lowercase(), capital=word.str.contains(_TITLED))
        .collect()
    )
    counts = inside.group_by("entity", "word").agg(uses=pl.len(), capitals=pl.sum("capital"))
    return counts.filter(~locale.fold(counts["word"]).is_in(locale.words("stopwords").to_list()))


def is_name() -> pl.Expr:
    """Of a row of `capitals`: is the word written with one more than once, and mostly?"""
    return (pl.col("capitals") > 1) & (2 * pl.col("capitals") > pl.col("uses"))
