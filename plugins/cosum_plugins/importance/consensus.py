"""A quote is worth the number of reviews that it speaks for and that no pick speaks for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Importance, Ints, Mask, Passages, hookimpl, option
from cosum_plugins.importance.quotability import (
    is_broken,
    is_general,
    is_mute,
    is_plain,
    quotability,
    typicality,
)
from cosum_plugins.polarity.confidence import confidence

# A large entity is judged on this many of each side's passages, so its cost stays linear.
MOST_VOTERS = 2500
MOST_QUOTES = 400
SUPPORT_POWER = 0.5
CONFIDENCE_POWER = 4
ASPECT_POWER = 1.5
LEAST_NEW_SHARE = 0.35
# The less sure a quote's side, the more reviews must agree before it is shown.
LEAST_SURE, MOST_NEEDED = 0.6, 7
SURE = 0.8
SURE_ALONE = 0.94
BROKEN = 0.01
RAREST = 0.004
LONE_NOVELTY = 0.55
FEW_REVIEWS = 12


@dataclass
class Consensus:
    """What many reviews say comes first; what is said already is worth nothing."""

    lone_points: int = option(
        7, "A point that one review alone makes is shown only among a side's first N.", min=0
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        signs = np.sign(candidates.polarity)
        sides = [np.flatnonzero(signs == sign) for sign in ((1, -1) if signs.any() else (0,))]
        polls = [_Poll(candidates, side, self.lone_points) for side in sides if len(side)]
        return _Polls(polls, len(candidates))


@dataclass(frozen=True)
class _Standing:
    """For each passage of the batch: how good a quote it is, and when it may be one."""

    merit: Floats
    general: Mask
    reviews_needed: Floats
    even_alone: Mask


def _standing(passages: Passages) -> _Standing:
    sure, general = passages.derived(confidence), is_general(passages)
    merit = quotability(passages) * typicality(passages) * sure**CONFIDENCE_POWER
    whole = ~is_broken(passages) & ~is_mute(passages)
    needed = np.where(
        whole & (sure >= LEAST_SURE), np.interp(sure, (LEAST_SURE, SURE), (MOST_NEEDED, 2)), np.inf
    )
    even_alone = whole & (sure >= SURE_ALONE) & is_plain(passages) & ~general
    return _Standing(np.where(whole, merit, BROKEN * merit), general, needed, even_alone)


def _aspect_shares(passages: Passages, aspect: int) -> Floats:
    """How far each passage is about this aspect and no other."""
    assert passages.aspects is not None
    return np.asarray(passages.aspects.members[:, [aspect]].toarray().ravel().clip(0, 1))


class _Poll:
    """One side's possible quotes, and the passages that back each: at most one to a review."""

    def __init__(self, candidates: Candidates, side: Ints, lone_points: int) -> None:
        standing = candidates.passages.derived(_standing)
        voters = (
            side[np.arange(MOST_VOTERS) * len(side) // MOST_VOTERS]
            if len(side) > MOST_VOTERS
            else side
        )
        rows, review = candidates.rows[voters], candidates.review[voters]
        merit = standing.merit[rows]
        if candidates.aspect is not None:
            merit = (
                merit
                * candidates.passages.derived(_aspect_shares, candidates.aspect)[rows]
                ** ASPECT_POWER
            )
        # With few reviews nothing can recur, and every opinion is worth hearing.
        self._few = candidates.review[-1] - candidates.review[0] < FEW_REVIEWS
        own = np.flatnonzero((standing.reviews_needed[rows] < np.inf) | self._few)
        if len(own) > MOST_QUOTES:
            own = own[np.sort(np.unique(candidates.wording[voters[own]], return_index=True)[1])]
            own = np.sort(own[np.argsort(-merit[own], kind="stable")[:MOST_QUOTES]])
        self.quotes, rows = voters[own], rows[own]
        self._places = dict(zip(self.quotes.tolist(), range(len(own)), strict=True))
        self._general, needed = standing.general[rows], standing.reviews_needed[rows]
        self._alone = standing.even_alone[rows] | (
            self._few & (needed < MOST_NEEDED - 1) & ~self._general
        )
        self._lone_points, self._own = max(lone_points, 1), own

        self._nearness = candidates.similarity.between(voters, self.quotes).T
        self._nearness[np.arange(len(own)), own] = 1
        self._backs = self._nearness >= candidates.similarity.same_point
        quote, voter = np.nonzero(self._backs)
        repeated = (
            np.flatnonzero((quote[1:] == quote[:-1]) & (review[voter[1:]] == review[voter[:-1]]))
            + 1
        )
        self._votes = self._backs.astype(np.float32)
        self._votes[quote[repeated], voter[repeated]] = 0
        self._least_new = LEAST_NEW_SHARE * self._votes.sum(axis=1)
        self._merit = merit[own] * (len(side) / len(voters) / len(candidates)) ** SUPPORT_POWER
        self._same_point, self._concrete = candidates.similarity.same_point, ~self._general
        self._fewest = np.maximum(needed, RAREST * len(voters))
        self._start()

    def _start(self) -> None:
        self._picks: list[int] = []
        self._unheard = np.ones(self._votes.shape[1], dtype=np.float32)
        self._novelty = np.ones(len(self.quotes))
        self._scores: Floats | None = None

    def _pick(self, place: int) -> None:
        self._picks.append(place)
        self._unheard[self._backs[place]] = 0
        # A quote repeats a pick if either backs the other; but any praise backs "Great kettle".
        backed_by_pick = self._nearness[:, self._own[place]] * self._concrete
        nearness = np.maximum(self._nearness[place, self._own], backed_by_pick)
        self._novelty = np.minimum(self._novelty, (1 - nearness) * (nearness < self._same_point))
        self._scores = None

    def scores(self, picks: Sequence[int]) -> Floats:
        places = [self._places[pick] for pick in picks if pick in self._places]
        if places[: len(self._picks)] != self._picks:
            self._start()
        for place in places[len(self._picks) :]:
            self._pick(place)
        if self._scores is None:
            self._scores = self._score(is_first=not places)
        return self._scores

    def _score(self, is_first: bool) -> Floats:
        """Of the first kind that has any left: recurring points, lone points, bare verdicts."""
        new = self._votes @ self._unheard
        scores: Floats = self._novelty * self._merit * new**SUPPORT_POWER * (new > self._least_new)
        recurring = scores * (new >= self._fewest)
        concrete = recurring * ~self._general
        if concrete.any():
            return concrete
        if self._few or len(self._picks) < self._lone_points:
            if (lone := scores * (self._alone & (self._novelty > LONE_NOVELTY))).any():
                return lone
        return scores if is_first and self._few else recurring * self._general


@dataclass(frozen=True)
class _Polls:
    polls: Sequence[_Poll]
    size: int
    avoids_repeats = True

    def scores(self, picks: Sequence[int]) -> Floats:
        scores = np.zeros(self.size)
        for poll in self.polls:
            scores[poll.quotes] = poll.scores(picks)
        return scores
