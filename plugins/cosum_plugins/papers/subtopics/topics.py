"""Mishenin 2011: passages are runs of blocks on one subtopic."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from cosum import Locale, Mask, Passages, Pipeline, hookimpl, option
from cosum_plugins.papers.subtopics.blocks import Blocks, joined
from cosum_plugins.papers.subtopics.labelling import label_blocks
from cosum_plugins.papers.subtopics.settings import SegmentOptions
from cosum_plugins.shared.text.opinions import opinions_of


@dataclass
class Topics(SegmentOptions):
    """Runs of sentences or paragraphs on one subtopic, learnt from the texts (Mishenin)."""

    turns: bool = option(True, "In summaries, also cut where the opinion turns, unless literal.")
    longest: int = option(
        40, "In summaries, join blocks to about so many words, unless literal.", min=1
    )

    @hookimpl
    def cosum_segment(self, texts: pl.Series, locale: Locale) -> pl.DataFrame:
        rows = pl.DataFrame({"text": texts}).with_row_index("review")
        blocks = Pipeline([Blocks(self.block, self.run)]).passages(rows, locale)
        spans = blocks.frame.select("row", "start", "end")
        if not len(blocks):
            return spans
        with threadpool_limits(1):
            opens = label_blocks(blocks, self).opens
        return joined(spans, pl.Series(opens if self.literal else self._quotable(blocks, opens)))

    def _quotable(self, blocks: Passages, opens: Mask) -> Mask:
        """A passage gets one polarity and must fit a budget, whatever its topic."""
        if self.turns:
            opinions = opinions_of(blocks)
            side = np.sign(opinions.total(opinions.score))
            opens = opens | (side != np.roll(side, 1))
        ends = np.cumsum(blocks.words)
        first = (ends - blocks.words)[opens][np.cumsum(opens) - 1]
        stretch = (ends - first - 1) // self.longest
        return np.asarray(opens | (stretch != np.roll(stretch, 1)))
