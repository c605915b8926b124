"""Lin 2004: ROUGE-N, -L, -S and -SU on tokens, counted as ROUGE-1.5.5 counts them.

rouge-score is five times slower, lacks -S and -SU, and gives no counts to pool over references.
The tests hold the two equal where they overlap.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from cosum import ConfigError
from cosum_plugins.shared.rouge.lcs import union_hits

Words = Sequence[Hashable]
Text = Sequence[Words]
Units = Counter[Hashable]

_NAME = re.compile(r"(?:rouge-?)?(?:([1-9][0-9]?)|(l|lcs)|(su?)([0-9]{1,4}|\*)?)")
DEFAULT_SKIP = "4"


class Score(NamedTuple):
    recall: float
    precision: float
    f: float


class Overlap(NamedTuple):
    """The units that a summary and a reference share, and how many each has."""

    hits: int
    reference: int
    summary: int

    def score(self, beta: float = 1.0) -> Score:
        if not self.hits:
            return Score(0.0, 0.0, 0.0)
        f = (1 + beta**2) * self.hits / (beta**2 * self.reference + self.summary)
        return Score(self.hits / self.reference, self.hits / self.summary, f)


@dataclass(frozen=True)
class Measure:
    """`kind` is n, l, lcs, s or su. `size` is n, or the longest skip (None for any)."""

    name: str
    kind: str
    size: int | None = None

    @classmethod
    def parse(cls, name: str) -> "Measure":
        if not (match := _NAME.fullmatch(name.strip().lower())):
            raise ConfigError(
                f"Unknown measure '{name}'. Choose from: 1, 2, 3, ..., l, lcs, and s or su "
                "followed by the longest skip (su4) or by * for any."
            )
        n, subsequence, skipping, skip = match.groups()
        if n:
            return cls(f"rouge-{n}", "n", int(n))
        if subsequence:
            return cls(f"rouge-{subsequence}", subsequence)
        skip = skip or DEFAULT_SKIP
        return cls(f"rouge-{skipping}{skip}", skipping, None if skip == "*" else int(skip))

    def overlaps(self, summary: Text, references: Iterable[Text]) -> list[Overlap]:
        """The summary's overlap with each reference. A text is its sentences' tokens."""
        words = _joined(summary)
        if self.kind == "lcs":
            summary, references = [words], [[_joined(text)] for text in references]
        if self.kind in ("l", "lcs"):
            return [
                Overlap(union_hits(summary, text), sum(map(len, text)), len(words))
                for text in references
            ]
        units = self._units(words)
        return [_overlap(units, self._units(_joined(text))) for text in references]

    def _units(self, words: Words) -> Units:
        if self.kind == "n":
            return ngrams(words, self.size or 1)
        # The script leaves the last token out of SU's unigrams, and published figures with it.
        units: Units = Counter(words[:-1] if self.kind == "su" else ())
        reach = len(words) if self.size is None else min(self.size + 2, len(words))
        for distance in range(1, reach):
            units.update(zip(words, words[distance:], strict=False))
        return units


def ngrams(words: Words, n: int) -> Units:
    return Counter(zip(*(words[start:] for start in range(n)), strict=False))


def combine(overlaps: Sequence[Overlap], references: str = "pooled", beta: float = 1.0) -> Score:
    """One score from several references: pooled, best (by recall, the first of equals) or mean."""
    if references == "pooled":
        return Overlap(*map(sum, zip(*overlaps, strict=True))).score(beta)
    scores = [overlap.score(beta) for overlap in overlaps]
    if references == "best":
        return max(scores, key=lambda score: score.recall)
    return Score(*(sum(column) / len(scores) for column in zip(*scores, strict=True)))


def rouge2_precisions(sentences: Iterable[Words], references: Sequence[Words]) -> list[float]:
    """Each sentence's ROUGE-2 precision against the pooled references, of which there are some.

    Sentences and references are lists of tokens: words, stems or their numbers.
    """
    wanted = [ngrams(words, 2) for words in references]
    bigrams = (ngrams(words, 2) for words in sentences)
    return [combine([_overlap(own, other) for other in wanted]).precision for own in bigrams]


def _joined(text: Text) -> Words:
    return list(chain.from_iterable(text))


def _overlap(summary: Units, reference: Units) -> Overlap:
    hits = sum(min(summary[unit], reference[unit]) for unit in summary.keys() & reference.keys())
    return Overlap(hits, reference.total(), summary.total())
