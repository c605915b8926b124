"""How the formats made for reading arrange a result."""

from itertools import groupby

from cosum import EntitySummary, Point, Section
from cosum_plugins.shared.comparison import ComparedPoint, ComparedSection, Comparison, lettered
from cosum_plugins.shared.wording import plural

HEADINGS = {"positive": "Praise", "negative": "Complaints", "any": "Summary"}
MORE = {"positive": "Praised more", "negative": "Complained about more", "any": "Mentioned more"}
KINDS = {"positive": "praise", "negative": "complaint", "any": "mention"}


def by_aspect(entity: EntitySummary) -> list[list[Section]]:
    """Each aspect's sections together. Without aspects there is one group."""
    return [list(sections) for _, sections in groupby(entity.sections, lambda s: s.aspect)]


def aspects(groups: list[list[Section]]) -> list[Section]:
    """The first section of each aspect in `by_aspect`, which has the aspect's counts."""
    return [first for first, *_ in groups if first.aspect is not None]


def most_support(entity: EntitySummary) -> int:
    """What the longest bar stands for."""
    return max((p.support for section in entity.sections for p in section.points), default=1)


def heading(section: Section, entity: EntitySummary) -> str:
    """Beside praise and complaints, a section of no side holds the themes that count words."""
    is_beside = section.polarity == "any" and entity.sections[0].polarity != "any"
    return "Mentions" if is_beside else HEADINGS[section.polarity]


def under_headings(section: Section, entity: EntitySummary) -> list[tuple[str, list[Point]]]:
    """The section's points, and then any requests under a heading of their own."""
    title = heading(section, entity)
    wishes = [point for point in section.points if point.request and title != "Mentions"]
    others = [point for point in section.points if not point.request or not wishes]
    return [part for part in [(title, others), ("Requests", wishes)] if part[1]] or [(title, [])]


def labelled(point: Point | ComparedPoint) -> str:
    is_named = point.theme and point.theme != point.text.rstrip(".!。！ ")
    return f"{point.theme}: “{point.text}”" if is_named else point.text


def uncovered_line(section: Section) -> str | None:
    if not section.uncovered:
        return None
    kind = {"positive": "praise", "negative": "complaints", "any": "opinions"}[section.polarity]
    return f"{plural(section.uncovered, 'review')} with {kind} that no point covers"


def verdicts_line(section: Section) -> str | None:
    """The bare verdicts are counted in one line, unless the section quotes nothing else."""
    reviews = (
        section.negative_reviews if section.polarity == "negative" else section.positive_reviews
    )
    if not section.verdicts or (section.points and section.verdicts == reviews):
        return None
    verb = {"positive": "like", "negative": "dislike", "any": "judge"}[section.polarity]
    verb += "s" * (section.verdicts == 1)
    return f"{'and ' * bool(section.points)}{section.verdicts:,} {verb} it without saying why"


def compared_parts(comparison: Comparison) -> list[ComparedSection]:
    """The sections that have points, with each difference split by its side."""
    entities, parts = lettered(comparison.entities), []
    for section in comparison.sections:
        if one := entities.get(section.kind):
            for polarity, words in MORE.items():
                points = [point for point in section.points if point.polarity == polarity]
                title = f"{words}: {one.name or one.entity}"
                parts.append(ComparedSection(section.kind, title, points))
        else:
            parts.append(section)
    return [part for part in parts if part.points]


def sameness_line(comparison: Comparison) -> str | None:
    """That there is no difference is a finding."""
    differs = any(comparison.points(letter) for letter in lettered(comparison.entities))
    return None if differs else "No difference is beyond chance."
