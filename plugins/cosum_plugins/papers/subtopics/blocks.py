"""Cut documents into blocks, the smallest parts that get a topic."""

from dataclasses import dataclass

import polars as pl

from cosum import Locale, hookimpl
from cosum_plugins.shared.text.pieces import locate, trimmed
from cosum_plugins.shared.text.typed_sentences import typed_sentences

FEWEST_PARAGRAPHS = 3
_PARAGRAPH = r"(?s)\s*.*?(?:\n\s*\n|$)"
# A Chinese word has about two characters.
_WORD = r"\s*(?:\p{Han}{1,2}|[^\s\p{Han}]+)\p{P}*"


def paragraphs(texts: pl.Series) -> pl.DataFrame:
    """What stands between blank lines, as `locate` gives it."""
    pieces = locate(texts.str.extract_all(_PARAGRAPH))
    return pieces.filter(pl.col("text").str.contains(r"\S"))


def joined(spans: pl.DataFrame, opens: pl.Expr | pl.Series) -> pl.DataFrame:
    """One span for each run of spans. Further columns are those of the run's first."""
    runs = spans.group_by(opens.cum_sum().alias("run"), maintain_order=True)
    return runs.agg(pl.exclude("end").first(), pl.col("end").last()).select(spans.columns)


@dataclass
class Blocks:
    """Paragraphs, sentences or runs of words."""

    kind: str
    run: int

    @hookimpl
    def cosum_segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        if self.kind == "run":
            words = trimmed(locate(texts.str.extract_all(_WORD)))
            return joined(words, pl.int_range(pl.len()).over("row") % self.run == 0)
        if self.kind != "sentence":
            found = paragraphs(texts)
            if self.kind == "paragraph" or found.height >= FEWEST_PARAGRAPHS * len(texts):
                return trimmed(found)
        return trimmed(typed_sentences(texts, locale))
