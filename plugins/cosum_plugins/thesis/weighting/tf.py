"""Veverka 2018, 7.2.1: the term's count in the sentence."""

from dataclasses import dataclass

from cosum import Passages, Sparse, hookimpl


@dataclass
class Tf:
    """How often a sentence has each term."""

    @hookimpl
    def cosum_weight(self, passages: Passages) -> Sparse:
        return passages.counts
