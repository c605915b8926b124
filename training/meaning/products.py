"""Made-up products whose reviews are labelled piece by piece. The format: points/README.md."""

import re
from dataclasses import dataclass
from pathlib import Path

POINTS = Path(__file__).parents[1] / "points"
HELD_OUT = Path(__file__).parents[1] / "held_out"
_LABELS = re.compile(r"\s*\{([^{}]*)\}")


@dataclass(frozen=True)
class Piece:
    """`keys` are labels such as "-lid", "+other" or "-"; none for a piece with no opinion."""

    text: str
    keys: frozenset[str]

    @property
    def points(self) -> frozenset[str]:
        """The keys that it can share with another piece. Bare verdicts of a side are alike."""
        return frozenset(key for key in self.keys if key[1:] != "other")


@dataclass(frozen=True)
class Review:
    stars: int
    pieces: list[Piece]

    def text(self, locale: str) -> str:
        return _space(locale).join(piece.text for piece in self.pieces)

    def keys_at(self, start: int, end: int, locale: str) -> set[str]:
        """The labels of the pieces that overlap this span of `text` by half of the shorter."""
        keys: set[str] = set()
        first = 0
        for piece in self.pieces:
            last = first + len(piece.text)
            if 2 * (min(end, last) - max(start, first)) >= min(end - start, last - first):
                keys |= piece.keys
            first = last + len(_space(locale))
        return keys


@dataclass(frozen=True)
class Product:
    """`headings` has a piece for each point: its description."""

    name: str
    locale: str
    headings: list[Piece]
    reviews: list[Review]

    @property
    def pieces(self) -> list[Piece]:
        return [piece for review in self.reviews for piece in review.pieces]

    @property
    def marks_requests(self) -> bool:
        return any(key.startswith("-wish") for piece in self.headings for key in piece.keys)


def read_product(path: Path) -> Product:
    head, body = path.read_text(encoding="utf-8").split("\n---\n")
    described = (line.split(":", 1) for line in head.splitlines() if line)
    headings = [Piece(text.strip(), frozenset([key])) for key, text in described]
    reviews = [_review(line) for line in body.splitlines() if line]
    return Product(path.stem, path.parent.name, headings, reviews)


def read_products(folder: Path) -> list[Product]:
    return [read_product(path) for path in sorted(folder.glob("*.txt"))]


def _review(line: str) -> Review:
    stars, text = line.split("*", 1)
    pieces = []
    for piece in text.split("|"):
        keys = [key.strip() for found in _LABELS.findall(piece) for key in found.split(",")]
        pieces.append(Piece(_LABELS.sub("", piece).strip(), frozenset(filter(None, keys))))
    return Review(int(stars), [piece for piece in pieces if piece.text])


def _space(locale: str) -> str:
    return "" if locale == "zh" else " "
