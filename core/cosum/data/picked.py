"""What was picked in a batch, as flat lists of passages."""

from dataclasses import dataclass, field

from cosum.data.arrays import Ints

# An aspect's column (0 without aspects), a side, and some passages, of any entities.
Entries = list[tuple[int, int, Ints]]


@dataclass
class Picked:
    discussed: Entries = field(default_factory=list)
    verdicts: Entries = field(default_factory=list)
    uncovered: Entries = field(default_factory=list)
    quotes: Entries = field(default_factory=list)
    evidence: Entries = field(default_factory=list)
    themes: list[str | None] = field(default_factory=list)
    backed: list[Ints] = field(default_factory=list)

    def add_points(
        self, column: int, side: int, theme: str | None, quotes: Ints, evidence: Ints, places: Ints
    ) -> None:
        """`places` says which of the `quotes` each passage of `evidence` backs."""
        self.quotes.append((column, side, quotes))
        self.evidence.append((column, side, evidence))
        self.backed.append(len(self.themes) + places)
        self.themes += [theme] * len(quotes)
