"""A summary to paste into a wiki, a ticket or a message."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import BinaryIO, ClassVar

from cosum import EntitySummary, Point, Result, hookimpl
from cosum.cli import printable
from cosum_plugins.shared.comparison import Comparison, lettered
from cosum_plugins.shared.frames import without_evidence
from cosum_plugins.shared.meter import tracked
from cosum_plugins.shared.wording import plural
from cosum_plugins.writing.outline import (
    KINDS,
    by_aspect,
    compared_parts,
    labelled,
    sameness_line,
    uncovered_line,
    under_headings,
    verdicts_line,
)
from cosum_plugins.writing.remarks import groups_line, remarks, stars

# Inline syntax, with GitHub's maths and bare links. No line starts with a user's text.
_SYNTAX = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.", re.IGNORECASE)


@dataclass
class Markdown:
    """Praise and complaints with their counts, to paste into a wiki or a ticket."""

    extensions: ClassVar = (".md", ".markdown")

    @hookimpl
    def cosum_write(self, result: Result, stream: BinaryIO) -> None:
        several_languages = result.frame["locale"].drop_nulls().n_unique() > 1
        stream.write(b"# Review summary\n")
        for entity in tracked(without_evidence(result), len(result)):
            _write(_entity_blocks(entity, several_languages, result.order == "impact"), stream)

    def write_comparison(self, comparison: Comparison, stream: BinaryIO) -> None:
        *names, last = (escape(one.name or one.entity) for one in comparison.entities)
        stream.write(f"# {', '.join(names)} and {last}\n".encode())
        _write(_comparison_blocks(comparison), stream)


def escape(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", printable(" ".join(text.split())))


def _write(blocks: Iterable[str], stream: BinaryIO) -> None:
    stream.write("".join(f"\n{block}\n" for block in blocks).encode())


def _table(head: list[str], rule: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *rows))


def _facts(reviews: int, rating: float | None) -> str:
    return plural(reviews, "review") + ("" if rating is None else f", {rating:.1f} stars")


def _entity_blocks(entity: EntitySummary, show_locale: bool, rated: bool) -> Iterator[str]:
    yield f"## {escape(entity.name or entity.entity)}"
    facts = [plural(entity.reviews, "review"), *filter(None, [stars(entity, entity)])]
    facts += [entity.locale] if entity.locale and show_locale else []
    facts += [f"{entity.skipped:,} in other languages left out"] if entity.skipped else []
    yield ", ".join(facts)
    if entity.groups:
        yield escape(groups_line(entity))
    groups = by_aspect(entity)
    if aspects := [
        [escape(first.aspect), f"{first.positive_reviews:,}", f"{first.negative_reviews:,}"]
        for first, *_ in groups
        if first.aspect is not None
    ]:
        yield _table(["Aspect", "Praised in", "Faulted in"], ["---", "--:", "--:"], aspects)
    for sections in groups:
        if (aspect := sections[0].aspect) is not None:
            yield f"### {escape(aspect)}"
        for section in sections:
            for title, points in under_headings(section, entity):
                yield f"{'###' if aspect is None else '####'} {title}"
                items = "\n".join(_item(point, entity, rated) for point in points)
                yield items or f"*{escape(section.note or 'Nothing to quote.')}*"
            for line in filter(None, [verdicts_line(section), uncovered_line(section)]):
                yield f"*{line}*"


def _item(point: Point, entity: EntitySummary, rated: bool) -> str:
    item = f"- **{point.support:,} of {entity.reviews:,}** {escape(labelled(point))}"
    item += f" **({point.change})**" if point.change else ""
    figures = remarks(point, entity, rated)
    return f"{item}\n  - *{escape(figures)}*" if figures else item


def _comparison_blocks(comparison: Comparison) -> Iterator[str]:
    names = [escape(one.name or one.entity) for one in comparison.entities]
    yield "\n".join(
        f"- **{letter.upper()}:** {name} ({_facts(one.reviews, one.rating)})"
        for (letter, one), name in zip(lettered(comparison.entities).items(), names, strict=True)
    )
    if sameness := sameness_line(comparison):
        yield sameness
    for section in compared_parts(comparison):
        yield f"## {escape(section.title)}"
        rows = [
            [
                escape(labelled(point)),
                KINDS[point.polarity],
                *(f"{one.share:.1%} ({one.support:,})" for one in point.shares),
            ]
            for point in section.points
        ]
        yield _table(["Point", "Side", *names], ["---", "---", *["--:"] * len(names)], rows)
