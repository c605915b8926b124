"""What `cosum segment` finds, and its two forms."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from cosum.cli import printable
from cosum_plugins.papers.subtopics.measures import Scores

SEGMENTATION_SCHEMA = 1
OPENING_LENGTH = 60


@dataclass(frozen=True)
class Subtopic:
    id: int
    name: str
    locale: str
    words: Sequence[str]
    segments: int


@dataclass(frozen=True)
class Segment:
    """`start` and `end` count code points. `subtopic` is an id, or None if no word tells."""

    start: int
    end: int
    subtopic: int | None
    label: str | None
    text: str


@dataclass(frozen=True)
class Document:
    """`field` names the column, if several hold text."""

    id: str
    entity: str
    field: str | None
    locale: str
    segments: Sequence[Segment]


@dataclass(frozen=True)
class Segmentation:
    """`evaluation` has each method's scores, if there were reference boundaries."""

    signature: str
    subtopics: Sequence[Subtopic]
    documents: Sequence[Document]
    evaluation: Mapping[str, Scores] = field(default_factory=dict)
    notes: Sequence[str] = ()

    def to_json(self) -> str:
        body = {"schema": SEGMENTATION_SCHEMA} | vars(self)
        del body["notes"]
        return json.dumps(body, default=asdict) + "\n"

    def to_text(self) -> str:
        lines = ["Subtopics" if self.subtopics else "No subtopics found."]
        lines += [f"{topic.id:>4}  {', '.join(topic.words)}" for topic in self.subtopics]
        several = len({document.entity for document in self.documents}) > 1
        for document in self.documents:
            names = [document.entity if several else None, document.id, document.field]
            lines += ["", f"Document {' / '.join(filter(None, names))}"]
            lines += map(_segment_line, document.segments)
        if self.evaluation:
            lines += ["", f"{'Method':<12}Documents  Precision  Recall      F     Pk  WindowDiff"]
            lines += [
                f"{name:<12}{s.documents:>9}{s.precision:>11.3f}{s.recall:>8.3f}{s.f:>7.3f}"
                f"{s.pk:>7.3f}{s.windowdiff:>12.3f}"
                for name, s in self.evaluation.items()
            ]
        return "".join(printable(line.replace("\n", " ")) + "\n" for line in lines)

    __str__ = to_text


def _segment_line(segment: Segment) -> str:
    opening = " ".join(segment.text[: 4 * OPENING_LENGTH].split())
    if len(opening) > OPENING_LENGTH:
        opening = textwrap.wrap(opening, OPENING_LENGTH)[0] + " …"
    label = f"{segment.subtopic} {segment.label}" if segment.label else "no subtopic"
    return f"  {f'{segment.start}-{segment.end}':<13} [{label}] {opening}"
