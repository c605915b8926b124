"""Hooks for one run of a grid, which leave out the work that ROUGE does not need again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cosum import Candidates, Hooks, Importance, Ints, Similarity
from cosum_plugins.thesis.space import InSpace

Kept = dict[tuple[bytes, int | None], Candidates]


class SharingHooks(Hooks):
    """`kept` outlives the run, and with its candidates the SVDs that were derived from them."""

    def __init__(self, chosen: Mapping[str, Any], kept: Kept, needs_evidence: bool) -> None:
        super().__init__(chosen)
        self._kept, self._needs_evidence = kept, needs_evidence

    def importance(self, candidates: Candidates) -> Importance:
        return super().importance(self._for_stage("importance", candidates))

    def similarity(self, candidates: Candidates) -> Similarity:
        return super().similarity(self._for_stage("similarity", candidates))

    def evidence(self, candidates: Candidates, picks: Sequence[int], side: int) -> Ints:
        if self._needs_evidence:
            return super().evidence(candidates, picks, side)
        backing = np.full(len(candidates), -1)
        backing[list(picks)] = np.arange(len(picks))
        return backing

    def _for_stage(self, stage: str, candidates: Candidates) -> Candidates:
        # What other plugins derive may depend on the rest of the run, so they start afresh.
        if not isinstance(self.chosen[stage].plugin, InSpace):
            return candidates
        key = (candidates.rows.tobytes(), candidates.aspect)
        kept = self._kept.setdefault(key, replace(candidates))
        if kept.scoring is not self:
            kept.scoring = self
            for scorer in ("importance", "similarity"):
                vars(kept).pop(scorer, None)
        return kept
