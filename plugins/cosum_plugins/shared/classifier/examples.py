"""Labelled examples from a user's file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from cosum import InputError, Locale, Pipeline, ReadOptions, Reviews
from cosum.cli import note

LABEL_COLUMNS = ("polarity", "label", "sentiment")
LABELS = {
    "positive": ("positive", "pos", "+", "1", "+1", "1.0"),
    "negative": ("negative", "neg", "-", "-1", "-1.0"),
    "neutral": ("neutral", "neu", "0", "0.0"),
}


def read_examples(
    pipeline: Pipeline, files: Sequence[Path], flags: Mapping[str, Any]
) -> tuple[pl.DataFrame, Locale]:
    """`text` and `polarity` of the reviews in the file's main language."""
    reviews, labelled = _read(pipeline, files, flags)
    locale, frame = next(iter(pipeline.by_language(reviews).items()))
    if not labelled and frame["rating"].null_count() == frame.height:
        raise InputError(
            "Training needs labels or stars, and neither was found. "
            "Pass --label-column or --rating-column."
        )
    low = pl.when(pl.col("rating") <= 2.25).then(pl.lit("negative"))
    stars = low.when(pl.col("rating") >= 3.75).then(pl.lit("positive"))
    examples = (
        frame.with_columns(polarity=_polarity_of(frame["entity"]) if labelled else stars)
        .group_by("review", maintain_order=True)
        .agg(pl.col("text").str.join("\n"), pl.col("polarity").first())
        .drop_nulls("polarity")
    )
    left_out = reviews.frame["review"].n_unique() - examples.height
    note(
        f"Learning from {examples.height:,} {'labelled' if labelled else 'rated'} texts in "
        f"'{locale.code}'. Left out {left_out:,} with no clear side or in another language."
    )
    return examples.select("text", "polarity"), locale


def _read(
    pipeline: Pipeline, files: Sequence[Path], flags: Mapping[str, Any]
) -> tuple[Reviews, bool]:
    """Labels group the texts just as products do, so the label column is read as the entity."""

    def load(entity: str | None) -> Reviews:
        return pipeline.load(list(files), ReadOptions.take({**flags, "entity_column": entity}))

    if flags["label_column"]:
        return load(flags["label_column"]), True
    for name in () if flags["rating_column"] else LABEL_COLUMNS:
        with suppress(InputError):  # any other fault shows again below
            return load(name), True
    return load(flags["entity_column"]), False


def _polarity_of(labels: pl.Series) -> pl.Series:
    labels = labels.str.strip_chars().str.to_lowercase()
    names = {spelling: name for name, spellings in LABELS.items() for spelling in spellings}
    if unknown := sorted(set(labels.unique()) - {*names, "mixed"}):
        raise InputError(
            f"Labels must be positive, negative, neutral or mixed, but one is '{unknown[0]}'. "
            "If they are stars, pass that column as --rating-column."
        )
    polarity = labels.replace_strict(names, default=None, return_dtype=pl.String)
    is_binary = set(labels.unique()) <= {"0", "1", "0.0", "1.0"}
    return polarity.replace("neutral", "negative") if is_binary else polarity
