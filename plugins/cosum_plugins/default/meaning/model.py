"""A locale's model of meaning, its file, and what it makes of passages."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache
from io import BytesIO
from typing import BinaryIO, NamedTuple

import numpy as np

from cosum import ConfigError, Floats, Ints, Locale, Mask, Passages, Tokens
from cosum_plugins.default.meaning.network import Network
from cosum_plugins.default.meaning.word_pieces import WordPieces
from cosum_plugins.shared.classifier.softmax import softmax
from cosum_plugins.shared.text.keys import Keys, keys_of, pair
from cosum_plugins.shared.text.lexicon import lexicon_of
from cosum_plugins.shared.text.opinions import opinions_of

MEANING_FILE = "meaning.npz"
MEANING_VERSION = 2
KINDS = ("praise", "complaint", "bare praise", "bare complaint", "no opinion")
# Vectors are kept in bytes, so many steps to the unit.
STEPS = 127


class Readings(NamedTuple):
    """For each passage: a unit vector, in whole STEPS; the chance of each of KINDS; the chances
    that it is a request, and that it reads well alone; and whether a word takes over two pieces."""

    steps: Ints
    kinds: Floats
    request: Floats
    clarity: Floats
    is_strange: Mask

    @classmethod
    def from_outputs(cls, chunks: Iterable[Floats], is_strange: Mask) -> "Readings":
        steps, scores = [], []
        for outputs in chunks:
            vectors, rest = np.split(outputs, [-len(KINDS) - 2], axis=1)
            vectors = vectors * (STEPS / np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))[:, None]
            steps.append(vectors.round(out=vectors).astype(np.int8))
            scores.append(rest.copy())
        kinds, flags = np.split(np.vstack(scores), [-2], axis=1)
        request, clarity = (1 + np.tanh(flags.T / 2)) / 2
        return cls(np.vstack(steps), softmax(kinds), request, clarity, is_strange)

    @property
    def sides(self) -> Floats:
        """The chances of a complaint, of no opinion and of praise."""
        praise, complaint, bare_praise, bare_complaint, neither = self.kinds.T
        return np.column_stack([complaint + bare_complaint, neither, praise + bare_praise])


@dataclass(frozen=True, eq=False)
class Meaning:
    """A piece's row is its whole numbers in `rows` times its one of `scales`.

    `lexicon` has the `entry_keys` of the locale as it was when the model was trained.
    """

    pieces: list[str]
    rows: Ints
    scales: Floats
    network: Network
    lexicon: Keys

    @cached_property
    def _word_pieces(self) -> WordPieces:
        return WordPieces(self.pieces)

    def read(self, tokens: Tokens) -> Readings:
        spelling = self._word_pieces.matrix(tokens.folded.to_list())
        used = np.flatnonzero(np.bincount(spelling.indices))
        rows = spelling[:, used] @ (self.rows[used] * self.scales[used, None])
        # A word or an emoji counts twice in a row at most, or it would drown the others.
        ids, owner, kept = tokens.ids, tokens.owner, np.ones(len(tokens.ids), dtype=bool)
        kept[2:] = (ids[2:] != ids[1:-1]) | (ids[2:] != ids[:-2]) | (owner[2:] != owner[:-2])
        starts = np.append(0, kept.cumsum())[tokens.starts]
        strange = owner[(np.diff(spelling.indptr) > 2)[ids]]
        is_strange = np.bincount(strange, minlength=len(tokens)) > 0
        return Readings.from_outputs(self.network(rows, ids[kept], starts), is_strange)

    def save(self, stream: BinaryIO) -> None:
        weights = {name: array.astype(np.float16) for name, array in vars(self.network).items()}
        np.savez(
            stream,
            allow_pickle=False,
            version=MEANING_VERSION,
            pieces=np.frombuffer("\n".join(self.pieces).encode(), np.uint8),
            rows=self.rows,
            scales=self.scales,
            lexicon=self.lexicon,
            **weights,
        )


@lru_cache(maxsize=16)
def load_meaning(locale: Locale) -> Meaning | None:
    if (content := locale.read(MEANING_FILE)) is None:
        return None
    path = locale.paths[MEANING_FILE]
    try:
        with np.load(BytesIO(content), allow_pickle=False) as file:
            if (version := int(file["version"])) != MEANING_VERSION:
                raise ConfigError(
                    f"{path} is a model of version {version}; this cosum reads {MEANING_VERSION}."
                )
            network = Network(*(file[field.name].astype(np.float32) for field in fields(Network)))
            pieces = file["pieces"].tobytes().decode().split("\n")
            return Meaning(
                pieces,
                file["rows"],
                file["scales"],
                network,
                file["lexicon"],
            )
    except (ValueError, KeyError, TypeError, OSError, EOFError, zipfile.BadZipFile):
        raise ConfigError(f"{path} is not a model of meaning. See docs/locales.md.") from None


def _read(passages: Passages) -> Readings | None:
    if "meaning" in passages.prepared:
        return Readings(*passages.prepared["meaning"])
    meaning = load_meaning(passages.locale)
    return None if meaning is None else meaning.read(passages.tokens)


def prepared_readings(passages: Passages) -> dict[str, Readings]:
    """For the `cosum_prepare` of a plugin that will ask for the readings."""
    return {"meaning": readings} if (readings := readings_of(passages)) else {}


def readings_of(passages: Passages) -> Readings | None:
    """None if the locale has no model."""
    return passages.derived(_read)


def entry_keys(locale: Locale) -> Keys:
    """A key for each entry of the lexicon with its score."""
    lexicon = lexicon_of(locale)
    return pair(keys_of(lexicon.entries), lexicon.scores[:-1].view(np.uint64))


@cache
def _new_entries(locale: Locale) -> Mask:
    meaning = load_meaning(locale)
    return ~np.isin(entry_keys(locale), meaning.lexicon if meaning else [])


def has_new_entry(passages: Passages) -> Mask:
    """Has the passage a lexicon entry that was added or changed after the model was trained?"""
    opinions = opinions_of(passages)
    return opinions.total(_new_entries(passages.locale)[opinions.entry]) > 0
