"""How the formats made for reading arrange a result."""

from itertools import groupby

from cosum import EntitySummary, Section
from cosum_plugins.shared.comparison import ComparedSection, Comparison


def by_aspect(entity: EntitySummary) -> list[list[Section]]:
    """Each aspect's sections together. Without aspects there is one group."""
    return [list(sections) for _, sections in groupby(entity.sections, lambda s: s.aspect)]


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


def worth_showing(comparison: Comparison) -> list[ComparedSection]:
    """That there is no difference is a finding; that there is no near miss is not."""
    return [s for s in comparison.sections if s.points or not s.kind.endswith("unsure")]


def why_empty(section: ComparedSection) -> str:
    return "Nothing." if section.kind == "both" else "Nothing beyond chance."
