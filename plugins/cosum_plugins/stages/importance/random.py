"""The baseline that any method has to beat."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from cosum import Candidates, FixedScores, Importance, hookimpl, option


@dataclass
class Random:
    """A random score for each wording, the same on every run with the same seed."""

    seed: int = option(0, "Another seed gives another draw.", min=0)

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        # A hash in place of a generator, so that neither row order nor batches matter.
        rows = candidates.passages.frame.select("entity", "text")[candidates.rows]
        keys = (f"{self.seed}\n{entity}\n{text}".encode() for entity, text in rows.iter_rows())
        draws = [int.from_bytes(blake2b(key, digest_size=6).digest()) for key in keys]
        return FixedScores(np.array(draws) / 2**48)
