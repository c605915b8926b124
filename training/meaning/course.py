"""All that a student learns one language from: texts, their labels and the teacher's readings."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import Tensor

from cosum import Ints, Locale
from cosum_plugins.default.meaning.model import KINDS
from cosum_plugins.default.meaning.word_pieces import START, WordPieces
from training.meaning import losses
from training.meaning.products import Piece, Product
from training.meaning.rewording import rewordings
from training.meaning.student import Vocabulary
from training.meaning.teacher import Teacher
from training.meaning.texts import TRAINING, loose_texts
from training.meaning.vocabulary import choose_pieces, listed_phrases

# The commonest words are also taught one by one.
WORDS = 15_000
MOST_REWORDINGS = 60_000
# Which of the KINDS a text with each label may be.
ALLOWED = {"positive": [1, 0, 1, 0, 0], "negative": [0, 1, 0, 1, 0], "neutral": [0, 0, 0, 0, 1]}


@dataclass(frozen=True)
class Lesson:
    """One product. `texts` are places in the course's texts."""

    product: Product
    pieces: list[Piece]
    texts: Ints
    kinds: Tensor
    requests: Tensor
    shared: Tensor


@dataclass
class Course:
    """`words`, `vectors` and `logits` have a row for each text; the other arrays point into them.

    `loose` are texts with no points marked, and `graded` ones with a grade as a quote.
    """

    vocabulary: Vocabulary
    words: list[Ints]
    vectors: Tensor
    logits: Tensor
    lessons: list[Lesson]
    loose: Ints
    loose_kinds: Tensor
    graded: list[Ints]
    grades: Tensor


def prepare(
    locale: Locale,
    products: Sequence[Product],
    public: Path,
    teacher: Teacher,
    size: int,
) -> Course:
    """`size` is the most word pieces."""
    loose = loose_texts(locale, public)
    labelled = [
        [*product.pieces, *product.headings * (locale.code == "en")] for product in products
    ]
    written = [*(piece.text for pieces in labelled for piece in pieces), *loose["text"]]
    pieces = choose_pieces(written, locale, teacher.word_pieces(), size)
    listed = random.Random(0).sample(listed_phrases(locale), 3000)
    listed += [word for piece, word in pieces.items() if piece.startswith(START)][:WORDS]
    readings = teacher.read(list(pieces.values()))
    reasons = [p.text for product in products for p in product.pieces if any(k[1:] for k in p.keys)]
    count = min(3 * len(reasons) // 2, MOST_REWORDINGS)
    listed += rewordings(reasons, locale, pieces, readings, count)
    texts = list(dict.fromkeys([*written, *listed]))
    place = dict(zip(texts, range(len(texts)), strict=True))
    vectors, logits = teacher.read(texts).tensor_split([-len(KINDS) - 1], dim=1)

    graded = pl.read_csv(
        TRAINING / "quotes" / f"{locale.code}.tsv", separator="\t", quote_char=None
    )
    tokens = locale.tokenize(pl.Series([*texts, *graded["text"]]))
    words = np.split(tokens.ids, tokens.starts[1:-1])
    forms, chance = tokens.folded.to_list(), random.Random(0)
    misspelt = [_misspelt(form, chance) for form in forms]
    scrambled = ["".join(chance.sample(form, len(form))) for form in forms]
    spelling = WordPieces(list(pieces)).matrix([*forms, *misspelt, *scrambled])
    vocabulary = Vocabulary(list(pieces), spelling, readings)

    lessons = [
        Lesson(
            product,
            pieces,
            np.array([place[piece.text] for piece in pieces]),
            losses.kind_targets(pieces),
            losses.request_targets(pieces),
            losses.shared_points(pieces),
        )
        for product, pieces in zip(products, labelled, strict=True)
    ]
    places = np.array([place[text] for text in [*loose["text"], *listed]])
    labels = [*loose["polarity"], *[None] * len(listed)]
    allowed = torch.tensor([ALLOWED.get(label or "", [1] * len(KINDS)) for label in labels])
    # A label gives the side, and the teacher whether a reason is given.
    kinds = (logits[places, :-1].float() + allowed.log()).softmax(1)
    grades = graded["grade"].to_torch().float() / 2
    return Course(
        vocabulary,
        words,
        vectors,
        logits.float(),
        lessons,
        places,
        kinds,
        words[len(texts) :],
        grades,
    )


def _misspelt(word: str, chance: random.Random) -> str:
    if len(word) < 4:
        return word
    cut = chance.randrange(1, len(word) - 1)
    head, this, following, tail = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
    slips = ["", this + this, chance.choice(word)]
    return head + chance.choice([following + this, *(slip + following for slip in slips)]) + tail
