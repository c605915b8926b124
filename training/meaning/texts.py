"""The texts that a student learns from, cut as cosum cuts reviews."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from cosum import Locale
from cosum_plugins.default.clauses import Clauses
from training.meaning.products import Product

TRAINING = Path(__file__).parents[1]
# How many passages of each set are read.
PUBLIC_SETS = {
    "en": {"cebab": 9_000, "dynasent": 9_000, "mams": 5_000, "pros_cons": 25_000},
    "zh": {"asap_sample": 5_000},
}


def passages_of(texts: Sequence[str], locale: Locale) -> pl.DataFrame:
    """The columns `row`, `start`, `end` and `text`."""
    series = pl.Series(texts, dtype=pl.String)
    spans = Clauses().cosum_segment(series, locale)
    text = pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))
    return spans.with_columns(text=series.gather(spans["row"])).with_columns(text)


def trimmed(product: Product, locale: Locale) -> Product:
    """The product without what the segmenter drops from a piece's ends, such as a first "but"."""
    texts = [piece.text for piece in product.pieces]
    spans = passages_of(texts, locale).group_by("row").agg(pl.min("start"), pl.max("end"))
    short = {texts[row]: texts[row][start:end] for row, start, end in spans.iter_rows()}
    reviews = [
        replace(review, pieces=[replace(p, text=short.get(p.text, p.text)) for p in review.pieces])
        for review in product.reviews
    ]
    return replace(product, reviews=reviews)


def loose_texts(locale: Locale, public: Path) -> pl.DataFrame:
    """Passages with no points marked: `text`, and `polarity` where it is known."""
    own = sorted((TRAINING / "polarity" / locale.code).glob("*.tsv"))
    frames = [pl.read_csv(path, separator="\t", quote_char=None) for path in own]
    for name, size in PUBLIC_SETS.get(locale.code, {}).items():
        rows = pl.read_ndjson(public / locale.code / name / "sentences.jsonl.gz")
        found = passages_of(rows["text"].to_list(), locale)
        found = found.with_columns(polarity=rows["polarity"].gather(found["row"]))
        # A text's label holds for a passage that is all of it, and for all of a pros or cons field.
        holds = (pl.len().over("row") == 1) | pl.lit(name == "pros_cons")
        found = found.with_columns(polarity=pl.when(holds).then("polarity"))
        found = found.unique("text", keep="first", maintain_order=True)
        frames.append(found.gather_every(max(found.height // size, 1)).head(size))
    return pl.concat([frame.select("text", "polarity") for frame in frames])
