"""A quote is worth the number of reviews that it speaks for and that no pick speaks for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Importance, Ints, Passages, hookimpl, option
from cosum_plugins.importance.quotability import is_broken, is_general, quotability, typicality

# A large entity is judged on this many of each side's passages, so its cost stays linear.
MOST_VOTERS = 3000
MOST_QUOTES = 600
SUPPORT_POWER = 0.7
CONFIDENCE_POWER = 3
LEAST_NEW_SHARE = 0.5
ASPECT_POWER = 1.0
SURE = 0.7
SURE_ALONE = 0.9
LONE_QUALITY = 0.15
FEW_REVIEWS = 12


@dataclass
class Consensus:
    """What many reviews say comes first; what is said already is worth nothing."""

    lone_points: int = option(
        5, "A point that one review alone makes is shown only among a section's first N.", min=0
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        return _Votes(candidates, self.lone_points)


def _aspect_shares(passages: Passages, aspect: int) -> Floats:
    """How far each passage is about this aspect and no other."""
    assert passages.aspects is not None
    return np.asarray(passages.aspects.members[:, [aspect]].toarray().ravel().clip(0, 1))


def _evenly(rows: Ints, most: int) -> Ints:
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


class _Votes:
    """Pairs of a quote and a passage that backs it, at most one for each quote and review."""

    def __init__(self, candidates: Candidates, lone_points: int) -> None:
        passages, rows = candidates.passages, candidates.rows
        self._size, self._lone_points = len(candidates), lone_points
        self._similarity = candidates.similarity
        quality = passages.derived(quotability)[rows]
        general, broken = passages.derived(is_general)[rows], passages.derived(is_broken)[rows]
        confidence, signs = np.abs(candidates.polarity), np.sign(candidates.polarity)
        confidence = confidence / max(confidence.max(), 1e-9) if signs.any() else np.ones(len(rows))
        self._merit = quality * confidence**CONFIDENCE_POWER * passages.derived(typicality)[rows]
        self._general = general
        if passages.aspects and candidates.aspect is not None:
            self._merit *= passages.derived(_aspect_shares, candidates.aspect)[rows] ** ASPECT_POWER
        self._stands_for = np.ones(self._size)

        sides = [np.flatnonzero(signs == sign) for sign in ((1, -1) if signs.any() else (0,))]
        pairs = [self._poll(candidates, side) for side in sides if len(side)]
        self._quote, self._voter = (np.concatenate(column) for column in zip(*pairs, strict=True))
        self._support = np.bincount(self._quote, minlength=self._size)

        few = candidates.review[-1] - candidates.review[0] < FEW_REVIEWS
        self._alone = (confidence >= SURE_ALONE) & (quality >= LONE_QUALITY) & ~general
        self._backed = (confidence >= SURE) & ~broken
        if few:
            self._alone |= self._backed & ~general
        self._first = self._alone | few

    def _poll(self, candidates: Candidates, side: Ints) -> tuple[Ints, Ints]:
        voters = _evenly(side, MOST_VOTERS)
        self._stands_for[side] = len(side) / len(voters)
        quotes = voters
        if len(voters) > MOST_QUOTES:
            _, distinct = np.unique(candidates.wording[voters], return_index=True)
            distinct = voters[np.sort(distinct)]
            quotes = np.sort(
                distinct[np.argsort(-self._merit[distinct], kind="stable")[:MOST_QUOTES]]
            )
        backs = self._similarity.same_point <= self._similarity.between(voters, quotes).T
        backs[np.arange(len(quotes)), np.searchsorted(voters, quotes)] = True
        quote, voter = np.nonzero(backs)
        ballot = quote * np.int64(candidates.review[-1] + 1) + candidates.review[voters[voter]]
        first = np.append(True, ballot[1:] != ballot[:-1])
        return quotes[quote[first]], voters[voter[first]]

    def scores(self, picks: Sequence[int]) -> Floats:
        picked = np.zeros(self._size, dtype=bool)
        picked[list(picks)] = True
        spoken_for = np.zeros(self._size, dtype=bool)
        spoken_for[self._voter[picked[self._quote]]] = True
        new = np.bincount(self._quote, ~spoken_for[self._voter], self._size)
        lone = (self._alone if picks else self._first) & (len(picks) < max(self._lone_points, 1))
        worthy = ((new >= 2) & self._backed) | ((new >= 1) & lone)
        worthy &= ~spoken_for & (new > LEAST_NEW_SHARE * self._support)
        worthy[self._quote[picked[self._voter] & ~self._general[self._quote]]] = False
        if (worthy & ~self._general).any():
            worthy &= ~self._general
        return np.asarray(
            worthy * self._merit * (new * self._stands_for / self._size) ** SUPPORT_POWER
        )
