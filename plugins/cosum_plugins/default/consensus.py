"""A quote is worth the reviews that it speaks for and that no pick speaks for yet."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cosum import Candidates, Floats, Importance, Ints, Mask, Passages, hookimpl, option
from cosum_plugins.default.standing import standing_of

# A large entity is judged on this many of each side's passages, so its cost stays linear.
MOST_VOTERS = 2500
MOST_QUOTES = 400
NARROWNESS_POWER = 3
ENOUGH = 2.2
LEVELLING = 0.5
ASPECT_POWER = 1.5
# A quote repeats the picks unless this share of its backers is new.
LEAST_NEW_SHARE = 0.35
# It is a repeat well before it would count as evidence.
REPEAT = 0.8
# A bare verdict is shown only beside few points of three reviews or more, and only for this
# share of reviews that no other point speaks for.
ENOUGH_POINTS = 6
LEAST_BARE_SHARE = 0.1
RAREST_POINT = 0.004
# With so few reviews little can recur, and every opinion is worth hearing.
FEW_REVIEWS = 12


@dataclass
class Consensus:
    """What many reviews say comes first; what is said already is worth nothing."""

    lone_points: int = option(
        9, "A point that one review alone makes is shown only among a side's first N.", min=0
    )

    @hookimpl
    def cosum_importance(self, candidates: Candidates) -> Importance:
        signs = np.sign(candidates.polarity)
        sides = [np.flatnonzero(signs == sign) for sign in ((1, -1) if signs.any() else (0,))]
        polls = [_Poll(candidates, side, self.lone_points) for side in sides if len(side)]
        return _Polls(polls, len(candidates))


class _Poll:
    """One side's possible quotes by the passages that vote on them."""

    _scores: Floats | None

    def __init__(self, candidates: Candidates, side: Ints, lone_points: int) -> None:
        standing = candidates.passages.derived(standing_of)
        size = min(len(side), MOST_VOTERS)
        voters = side[np.arange(size) * len(side) // size]
        self._few = candidates.review[-1] - candidates.review[0] < FEW_REVIEWS
        self._lone_points = len(side) if self._few else lone_points

        rows = candidates.rows[voters]
        merit = standing.merit[rows]
        if candidates.aspect is not None:
            shares = candidates.passages.derived(_aspect_shares, candidates.aspect)
            merit = merit * shares[rows] ** ASPECT_POWER
        eligible = (standing.reviews_needed[rows] < np.inf) | self._few
        self._own = own = _shortlist(eligible, merit, candidates.wording[voters])
        self.quotes, rows = voters[own], rows[own]
        self._places = dict(zip(self.quotes.tolist(), range(len(own)), strict=True))
        self._merit = merit[own] * len(side) / size / len(candidates)
        self._concrete = ~standing.general[rows]
        self._alone = (standing.among_few if self._few else standing.alone)[rows]
        self._fewest = np.maximum(standing.reviews_needed[rows], RAREST_POINT * size)

        same_point = candidates.similarity.same_point
        self._repeat = same_point * np.where(self._concrete, REPEAT, 1)
        self._nearness = candidates.similarity.between(voters, self.quotes).T
        self._nearness[np.arange(len(own)), own] = 1
        self._backs = self._nearness >= same_point
        self._review = candidates.review[voters]
        self._votes = _one_to_a_review(self._backs, self._review)
        support = self._votes.sum(axis=1)
        self._least_new = LEAST_NEW_SHARE * support
        # Picking "The sound is crisp" rules out "The sound is great", whose other backers would
        # then go uncounted. So a quote loses by how much more a broader one would speak for.
        broader = support * (self._concrete & standing.plain[rows] & (support >= self._fewest))
        forgone = (self._backs[:, own] * broader[:, None]).max(axis=0, initial=1)
        self._merit *= np.minimum(ENOUGH * support / forgone, 1) ** NARROWNESS_POWER
        # Merit is mainly to choose among one point's wordings; support is to order the points.
        rivals = (self._backs[:, own] * self._merit).max(axis=1, initial=1e-300)
        self._merit *= (self._merit.max(initial=0) / rivals) ** LEVELLING
        self._start()

    def scores(self, picks: Sequence[int]) -> Floats:
        places = [self._places[pick] for pick in picks if pick in self._places]
        if places[: len(self._picks)] != self._picks:
            self._start()
        for place in places[len(self._picks) :]:
            self._pick(place)
        if self._scores is None:
            self._scores = self._score()
        return self._scores

    def _start(self) -> None:
        self._picks: list[int] = []
        self._recurring_picks = 0
        self._unheard = np.ones(self._votes.shape[1], dtype=np.float32)
        self._novelty = np.ones(len(self.quotes))
        self._scores = None

    def _pick(self, place: int) -> None:
        self._picks.append(place)
        self._recurring_picks += self._votes[place] @ self._unheard >= 3
        self._unheard[self._backs[place]] = 0
        # A quote repeats a pick if either backs the other; but any praise backs "Great kettle".
        backed_by_pick = self._nearness[:, self._own[place]] * self._concrete
        nearness = np.maximum(self._nearness[place, self._own], backed_by_pick)
        self._novelty = np.minimum(self._novelty, (1 - nearness) * (nearness < self._repeat))
        self._scores = None

    def _score(self) -> Floats:
        """Of the first kind that has any left: recurring points, lone points, bare verdicts."""
        new = self._votes @ self._unheard
        scores: Floats = self._novelty * self._merit * new * (new > self._least_new)
        recurring: Floats = scores * (new >= self._fewest)
        kinds = recurring * self._concrete
        if not np.count_nonzero(kinds) and len(self._picks) < self._lone_points:
            kinds = scores * self._alone
        if np.count_nonzero(kinds):
            return kinds
        if not self._picks:
            return scores if self._few else recurring
        if self._recurring_picks >= ENOUGH_POINTS:
            return kinds
        uncited = ~np.isin(self._review, self._review[self._unheard == 0])
        reviews = np.count_nonzero(np.diff(self._review)) + 1
        return recurring * (self._votes @ uncited >= max(LEAST_BARE_SHARE * reviews, 2))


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


def _aspect_shares(passages: Passages, aspect: int) -> Floats:
    """How far each passage is about this aspect and no other."""
    assert passages.aspects is not None
    return np.asarray(passages.aspects.members[:, [aspect]].toarray().ravel().clip(0, 1))


def _shortlist(eligible: Mask, merit: Floats, wording: Ints) -> Ints:
    places = np.flatnonzero(eligible)
    if len(places) <= MOST_QUOTES:
        return places
    places = places[np.sort(np.unique(wording[places], return_index=True)[1])]
    return np.sort(places[np.argsort(-merit[places], kind="stable")[:MOST_QUOTES]])


def _one_to_a_review(backs: Mask, review: Ints) -> Floats:
    """Of a review's passages that back a quote, only the first has a vote."""
    quote, voter = np.divmod(np.flatnonzero(backs), len(review))
    again = (quote[1:] == quote[:-1]) & (review[voter[1:]] == review[voter[:-1]])
    votes = backs.astype(np.float32)
    votes[quote[1:][again], voter[1:][again]] = 0
    return votes
