"""How the formats made for reading word a point's figures."""

from collections.abc import Mapping

from cosum import EntitySummary, Point
from cosum_plugins.shared.wording import plural

PERIODS_SHOWN = 12
GROUPS_SHOWN = 5
_LEVELS = "▁▂▃▄▅▆▇█"


def stars(one: EntitySummary | Point, entity: EntitySummary) -> str:
    """The mean rating, on the scale that the reviewers used if that is out of 10."""
    if entity.score is not None and one.score is not None:
        return f"{one.score:.1f} out of 10"
    return "" if one.rating is None else f"{one.rating:.1f} stars"


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}"


def groups_line(entity: EntitySummary) -> str:
    """The groups' sizes: of the last periods, or of the largest groups."""
    groups = entity.groups or {}
    names = list(groups)[-GROUPS_SHOWN:] if entity.latest else largest(groups)
    sizes = [f"{name}: {groups[name]:,}" for name in groups if name in names]
    if more := len(groups) - len(names):
        sizes.append(f"and {plural(more, 'earlier period' if entity.latest else 'more group')}")
    return f"Reviews in {', '.join(sizes)}" if sizes else ""


def remarks(point: Point, entity: EntitySummary, rated: bool) -> str:
    """The point's trend or breakdown and, if `rated`, its stars."""
    parts = []
    if point.by and entity.groups:
        by, groups = point.by, entity.groups
        parts.append(_trend(by, groups, entity.latest) if entity.latest else _spread(by, groups))
    if rated and point.rating is not None:
        parts.append(stars_and_impact(point, entity))
    return "; ".join(parts)


def impact(point: Point, entity: EntitySummary) -> float | None:
    """On the scale of `stars`."""
    return point.impact if entity.score is None else point.score_impact


def stars_and_impact(point: Point, entity: EntitySummary) -> str:
    gain = impact(point, entity)
    return stars(point, entity) + ("" if gain is None else f", impact {gain:+.2f}")


def _trend(by: Mapping[str, int], groups: Mapping[str, int], latest: str) -> str:
    shares = [by[name] / size for name, size in groups.items()][-PERIODS_SHOWN:]
    top = max(shares) or 1
    line = "".join(_LEVELS[round((len(_LEVELS) - 1) * share / top)] for share in shares)
    return f"{line} {then_and_now(by, groups, latest)}"


def then_and_now(by: Mapping[str, int], groups: Mapping[str, int], latest: str) -> str:
    now, size = by.get(latest, 0), groups.get(latest, 0)
    line = f"{percent(now / size)} in {latest}" if size else f"no reviews in {latest}"
    if earlier := sum(groups.values()) - size:
        line += f", {percent((sum(by.values()) - now) / earlier)} before"
    return line


def _spread(by: Mapping[str, int], groups: Mapping[str, int]) -> str:
    if len(groups) <= GROUPS_SHOWN:
        names, opening = list(groups), ""
    else:
        names = [name for name in largest(by) if by[name]]
        opening = f"in {sum(map(bool, by.values())):,} of {len(groups):,} groups, most in "
    return opening + ", ".join(f"{n}: {percent(by[n] / groups[n])} ({by[n]:,})" for n in names)


def largest(counts: Mapping[str, int], most: int = GROUPS_SHOWN) -> list[str]:
    return sorted(counts, key=lambda name: -counts[name])[:most]
