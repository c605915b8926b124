"""How good a quote each passage is, and how much backing it needs before it may be one."""

from dataclasses import dataclass

import numpy as np

from cosum import Floats, Mask, Passages
from cosum_plugins.default import quotability as quotes
from cosum_plugins.default.confidence import confidence

CONFIDENCE_POWER = 4
BROKEN = 0.01
# The less sure a quote's side, the more reviews must agree before it is shown.
LEAST_SURE = 0.6
SURE = 0.83
MOST_NEEDED = 7
# One reviewer's complaint is news; one reviewer's praise hardly is.
SURE_ALONE = 0.94
SURE_ALONE_PRAISE = 0.985


@dataclass(frozen=True)
class Standing:
    """`alone` may be quoted with no backer; `among_few` too, if the entity has few reviews."""

    merit: Floats
    general: Mask
    plain: Mask
    reviews_needed: Floats
    alone: Mask
    among_few: Mask


def standing_of(passages: Passages) -> Standing:
    sure, general = passages.derived(confidence), quotes.is_general(passages)
    merit = quotes.quotability(passages) * quotes.typicality(passages) * sure**CONFIDENCE_POWER
    whole = ~quotes.is_broken(passages) & ~quotes.is_mute(passages)
    needed = np.interp(sure, (LEAST_SURE, SURE), (MOST_NEEDED, 2))
    needed[~whole | (sure < LEAST_SURE)] = np.inf
    plain, concrete = quotes.is_plain(passages), (needed < MOST_NEEDED - 1) & ~general
    among_few = concrete & (plain | (sure >= np.where(passages.polarity > 0, SURE_ALONE, SURE)))
    very_sure = sure >= np.where(passages.polarity > 0, SURE_ALONE_PRAISE, SURE_ALONE)
    # One complaint in a five-star review is more often a misreading than news.
    against_stars = (passages.frame["rating"].to_numpy() - 3) * np.sign(passages.polarity) < -1.5
    alone = concrete & plain & very_sure & ~against_stars
    return Standing(
        np.where(whole, merit, BROKEN * merit), general, plain, needed, alone, among_few
    )
