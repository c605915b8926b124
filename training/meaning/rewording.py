"""More text for the teacher to read: opinions in which a word gives way to a kindred one."""

import random
import re
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from cosum import Locale
from cosum_plugins.default.meaning.model import KINDS
from cosum_plugins.default.meaning.word_pieces import START

KINDRED = 40
SWAPPED = 0.6


def rewordings(
    texts: Sequence[str], locale: Locale, pieces: Mapping[str, str], readings: Tensor, count: int
) -> list[str]:
    """Made-up reviews use few words. This lets the student meet the others in a sentence."""
    if not locale.settings.get("spaces", True):
        return []
    stops = {*locale.lines("stopwords.txt"), *locale.lines("negators.txt")}
    places = {
        word: place
        for place, (piece, word) in enumerate(pieces.items())
        if piece.startswith(START) and word.isalpha() and len(word) > 3 and word not in stops
    }
    words = list(places)
    vectors = readings[list(places.values()), : -len(KINDS) - 1].float()
    vectors = functional.normalize(vectors - vectors.mean(0)).bfloat16()
    nearest = [(part @ vectors.T).topk(KINDRED).indices for part in vectors.split(2000)]
    kindred = dict(zip(words, torch.cat(nearest).tolist(), strict=True))
    chance = random.Random(0)

    def swap(found: re.Match[str]) -> str:
        others = kindred.get(found[0].lower())
        return words[chance.choice(others)] if others and chance.random() < SWAPPED else found[0]

    return [re.sub(r"\w+", swap, text) for text in chance.choices(texts, k=count)]
