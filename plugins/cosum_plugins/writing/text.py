"""A summary to read: coloured and wrapped on a terminal, plain lines when piped."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import TextIOWrapper
from typing import BinaryIO, ClassVar, NamedTuple

from cosum import EntitySummary, Result, Section, hookimpl
from cosum.cli import printable
from cosum_plugins.shared.comparison import Comparison, lettered
from cosum_plugins.shared.frames import without_evidence
from cosum_plugins.shared.meter import tracked
from cosum_plugins.shared.wording import plural
from cosum_plugins.writing.outline import (
    KINDS,
    compared_parts,
    labelled,
    most_support,
    sameness_line,
    uncovered_line,
    under_headings,
    verdicts_line,
)
from cosum_plugins.writing.remarks import groups_line, remarks, stars

BAR_CELLS = 10
COLOURS = {"positive": "green", "negative": "red", "any": "cyan"}


class Line(NamedTuple):
    """`lead` is shown in `style`; a wrapped `rest` hangs under its own start."""

    lead: str
    style: str = ""
    rest: str = ""


@dataclass
class Text:
    """Praise and complaints with their counts, to read in a terminal."""

    extensions: ClassVar = (".txt",)

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        several_languages = result.frame["locale"].drop_nulls().n_unique() > 1
        rated = result.order == "impact"
        for number, entity in enumerate(tracked(without_evidence(result), len(result))):
            lines = [Line("")] * bool(number) + list(
                _entity_lines(entity, several_languages, rated)
            )
            write_lines(lines, stream)

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        write_lines(list(_comparison_lines(comparison)), stream)


def write_lines(lines: list[Line], stream: BinaryIO) -> None:
    clean = [Line(_one_line(lead), style, _one_line(rest)) for lead, style, rest in lines]
    if not stream.isatty():
        stream.write("".join(f"{lead}{rest}\n" for lead, _, rest in clean).encode())
        return
    from rich.console import Console
    from rich.text import Text as Styled

    terminal = TextIOWrapper(stream, encoding="utf-8")
    try:
        console = Console(file=terminal, highlight=False)
        for lead, style, rest in clean:
            rows = Styled(rest).wrap(console, max(console.width - len(lead), 20))
            for row, text in enumerate(rows):
                console.print(
                    Styled.assemble(" " * len(lead) if row else (lead, style), text), soft_wrap=True
                )
    finally:
        terminal.detach()


def _one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


def bar(count: float, longest: float) -> str:
    return ("█" * max(round(BAR_CELLS * count / longest), count > 0)).ljust(BAR_CELLS)


def _facts(reviews: int, rating: float | None) -> list[str]:
    return [plural(reviews, "review"), *([] if rating is None else [f"{rating:.1f} stars"])]


def _entity_lines(entity: EntitySummary, show_locale: bool, rated: bool) -> Iterator[Line]:
    facts = [plural(entity.reviews, "review"), *filter(None, [stars(entity, entity)])]
    facts += [entity.locale] if entity.locale and show_locale else []
    facts += [f"{entity.skipped:,} in other languages left out"] if entity.skipped else []
    yield Line(f"{entity.name or entity.entity}  ({', '.join(facts)})", "bold")
    if entity.groups:
        yield Line("  ", "", groups_line(entity))
    longest = most_support(entity)
    aspect = None
    for section in entity.sections:
        if section.aspect not in (None, aspect):
            aspect = section.aspect
            split = (
                f"praised in {section.positive_reviews:,}, faulted in {section.negative_reviews:,}"
            )
            yield Line(f"  {aspect}: {split}", "bold")
        yield from _section_lines(section, entity, longest, rated)


def _section_lines(
    section: Section, entity: EntitySummary, longest: int, rated: bool
) -> Iterator[Line]:
    reviews = entity.reviews
    indent, colour = "  " if section.aspect is None else "    ", COLOURS[section.polarity]
    for title, points in under_headings(section, entity):
        yield Line(indent + title, f"bold {colour}")
        if section.note:
            yield Line(f"{indent}  {section.note}", "dim")
        for point in points:
            count = f"{point.support:>{len(f'{longest:,}')},} of {reviews:,}"
            lead = f"{count} {bar(point.support, longest)}" if reviews > 1 else "-"
            yield Line(f"{indent}  {lead} ", colour, labelled(point))
            if figures := remarks(point, entity, rated):
                mark = (point.change or "").upper().rjust(len(lead))
                yield Line(f"{indent}  {mark} ", "bold yellow", figures)
    for line in filter(None, [verdicts_line(section), uncovered_line(section)]):
        yield Line(f"{indent}  {line}", "dim")


def _comparison_lines(comparison: Comparison) -> Iterator[Line]:
    for letter, one in lettered(comparison.entities).items():
        facts = ", ".join(_facts(one.reviews, one.rating))
        yield Line(f"{letter.upper()}: {one.name or one.entity}  ({facts})", "bold")
    if sameness := sameness_line(comparison):
        yield from (Line(""), Line(sameness))
    width = len(f"{max(one.reviews for one in comparison.entities):,}")
    for section in compared_parts(comparison):
        yield from (Line(""), Line(section.title, "bold"))
        for point in section.points:
            shares = "".join(
                f"  {letter.upper()} {one.share:6.1%} ({one.support:>{width},})"
                for letter, one in lettered(point.shares).items()
            )
            lead = f"{shares}  {KINDS[point.polarity]:9}  "
            yield Line(lead, COLOURS[point.polarity], labelled(point))
