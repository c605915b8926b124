"""The results of an evaluation and of a grid, as objects, as JSON and as tables."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from cosum.cli import printable
from cosum_plugins.shared.rouge.counting import Score

EVALUATION_SCHEMA = 1
VARIANTS = {
    "rouge-l": "rouge-l is summary-level: each reference sentence against all of the summary's.",
    "rouge-lcs": "rouge-lcs is one longest common subsequence of the whole texts.",
}


@dataclass(frozen=True)
class Evaluation:
    """Fractions by section and measure, as means over the section's entities.

    `intervals` has their lower and upper bounds, and `entities` each entity's own scores.
    `words` and `sentences` are the summaries' mean length, in what ROUGE counted as such.
    """

    signature: str
    sections: Mapping[str, Mapping[str, Score]]
    intervals: Mapping[str, Mapping[str, tuple[Score, Score]]] = field(repr=False)
    entities: Mapping[str, Mapping[str, Mapping[str, Score]]] = field(repr=False)
    words: float
    sentences: float
    notes: Sequence[str]

    @property
    def measures(self) -> list[str]:
        return list(next(iter(self.sections.values())))

    def f(self, measure: str) -> float:
        """The measure's F, as a mean over the sections."""
        return fmean(scores[measure].f for scores in self.sections.values())

    def to_dict(self) -> dict[str, Any]:
        def named(low: Score, high: Score) -> dict[str, list[float]]:
            return {name: [a, b] for name, a, b in zip(Score._fields, low, high, strict=True)}

        return {
            "schema": EVALUATION_SCHEMA,
            "signature": self.signature,
            "sections": {
                section: {measure: score._asdict() for measure, score in scores.items()}
                for section, scores in self.sections.items()
            },
            "intervals": {
                section: {measure: named(*pair) for measure, pair in bounds.items()}
                for section, bounds in self.intervals.items()
            },
            "entities": {section: len(scores) for section, scores in self.entities.items()},
            "words": self.words,
            "sentences": self.sentences,
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        rows = [["Section", "Measure", "Entities", "Recall", "Precision", "F"]]
        for section, scores in self.sections.items():
            for measure, score in scores.items():
                cells = [*map(_percent, score)]
                if section in self.intervals:
                    bounds = zip(cells, *self.intervals[section][measure], strict=True)
                    cells = [f"{c} ({_percent(low)}-{_percent(high)})" for c, low, high in bounds]
                rows.append([section, measure, str(len(self.entities[section])), *cells])
        return "\n".join([*_table(rows, 2), "", *_footer(self)])


@dataclass(frozen=True)
class Run:
    """One cell of a grid. `signature` is that of its summaries."""

    choices: Mapping[str, str]
    signature: str
    evaluation: Evaluation


@dataclass(frozen=True)
class Ranking:
    """A grid's runs, best first by the F of the measure `rank_by`."""

    rank_by: str
    runs: Sequence[Run]
    notes: Sequence[str]

    def to_dict(self) -> dict[str, Any]:
        runs = [
            {"choices": run.choices, "method": run.signature} | run.evaluation.to_dict()
            for run in self.runs
        ]
        return {"schema": EVALUATION_SCHEMA, "rank_by": self.rank_by, "runs": runs}

    def __str__(self) -> str:
        best = self.runs[0]
        axes, measures = list(best.choices), best.evaluation.measures

        def figures(runs: Sequence[Run]) -> list[str]:
            scores = [_percent(fmean(run.evaluation.f(m) for run in runs)) for m in measures]
            words = fmean(run.evaluation.words for run in runs)
            sentences = fmean(run.evaluation.sentences for run in runs)
            return [f"{words:.1f}", f"{sentences:.1f}", *scores]

        ranked = [["Rank", *axes, "Words", "Sentences", *measures]]
        ranked += [[str(i), *r.choices.values(), *figures([r])] for i, r in enumerate(self.runs, 1)]
        lines = _table(ranked, len(axes) + 1)
        if len(axes) > 1:
            means = [["Mean of", "", "Words", "Sentences", *measures]]
            for axis in axes:
                groups = defaultdict(list)
                for run in self.runs:
                    groups[run.choices[axis]].append(run)
                rows = [[axis, value, *figures(runs)] for value, runs in groups.items()]
                column = means[0].index(self.rank_by, 2)
                means += sorted(rows, key=lambda row: -float(row[column]))
            lines += ["", *_table(means, 2)]
        order = f"F as a mean over the sections, ranked by {self.rank_by}."
        return "\n".join([*lines, "", order, *_footer(best.evaluation)])


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.2f}"


def _footer(evaluation: Evaluation) -> list[str]:
    variants = [VARIANTS[measure] for measure in evaluation.measures if measure in VARIANTS]
    return [*variants, f"Figures in percent. Signature: {evaluation.signature}"]


def _table(rows: list[list[str]], text_columns: int) -> list[str]:
    rows = [[printable(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if column < text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]
