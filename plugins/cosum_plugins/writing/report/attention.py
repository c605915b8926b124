"""What a reader should see first, of all products and of one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from cosum import EntitySummary, Point, Section

POINTS_IN_A_LEAD = 3
TAIL = 0.025


class Placed(NamedTuple):
    section: Section
    point: Point


@dataclass(frozen=True)
class Lead:
    """`sides` counts the reviews with any praise and any complaint, where that is known."""

    top: dict[str, list[Placed]]
    changed: list[Placed]
    costly: list[Placed]
    sides: dict[str, int]
    alarms: int


def lead_of(entity: EntitySummary) -> Lead:
    """It holds no evidence, so that every product's can be kept for the overview."""
    points = [Placed(section, point) for section in entity.sections for point in section.points]
    points.sort(key=lambda one: -one.point.support)
    sides = {
        side: [one for one in points if one.section.polarity == side]
        for side in ("positive", "negative", "any")
    }
    changed = sorted((one for one in points if one.point.change), key=lambda o: not _is_alarm(o))
    costly = [one for one in sides["negative"] or sides["any"] if (one.point.impact or 0) > 0]
    costly.sort(key=lambda one: -(one.point.impact or 0))
    return Lead(
        {side: _first(own) for side, own in sides.items()},
        _first(changed, len(changed)),
        _first(costly),
        _side_counts(entity),
        sum(map(_is_alarm, changed)),
    )


@lru_cache(4096)
def least_share(count: int, total: int) -> float:
    """The lower end of the share's 95% interval (Clopper and Pearson): 1 of 1 says little."""
    from scipy.special import betaincinv

    return float(betaincinv(count, total - count + 1, TAIL)) if count else 0.0


def _is_alarm(one: Placed) -> bool:
    return one.section.polarity != "positive" and one.point.change in ("new", "rising")


def _bare(one: Placed) -> Placed:
    section = Section(one.section.polarity, one.section.aspect, 0, 0, None, ())
    return Placed(section, replace(one.point, evidence=()))


def _first(points: Iterable[Placed], most: int = POINTS_IN_A_LEAD) -> list[Placed]:
    """A passage on two aspects can be the quote of both."""
    distinct: dict[str, Placed] = {}
    for one in points:
        distinct.setdefault(one.point.theme or one.point.text, one)
    return list(map(_bare, islice(distinct.values(), most)))


def _side_counts(entity: EntitySummary) -> dict[str, int]:
    first = entity.sections[0]
    if first.aspect is None:
        return {"positive": first.positive_reviews, "negative": first.negative_reviews}
    if first.polarity == "any":  # the passages of --overall do not say which side they are on
        return {}
    return {
        side: count_reviews(section for section in entity.sections if section.polarity == side)
        for side in ("positive", "negative")
    }


def count_reviews(sections: Iterable[Section]) -> int:
    reviews: set[str] = set()
    for section in sections:
        cited = [point.evidence for point in section.points]
        for spans in (*cited, section.uncovered_evidence, section.verdict_evidence):
            reviews.update(span.review for span in spans)
    return len(reviews)
