"""What the classifier sees of a text. Features are named by keys, so no vocabulary is stored."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cosum import Floats, Ints, Sparse
from cosum_plugins.shared.meter import advance
from cosum_plugins.shared.text.keys import Keys, keys_of, pair, tagged
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.shared.text.words import Words

PREFIX_LETTERS = 4
# Each kind of lexicon hit is a feature: its grade, and what surrounds it.
GRADES = (-2, -1, 1, 2)
CONTEXTS = ("plain", "guessed", "negated", "unreal", "negated unreal")


class Block(NamedTuple):
    """Texts by slots. Each array of `keys` gives every slot a feature."""

    matrix: Sparse
    keys: tuple[Keys, ...]

    def of(self, rows: Ints) -> "Block":
        """Some of the texts, with only the slots that they fill."""
        some = self.matrix[rows]
        entries = (some.data, np.arange(some.nnz), some.indptr)
        keys = tuple(keys[some.indices] for keys in self.keys)
        return Block(csr_array(entries, shape=(len(rows), some.nnz)), keys)


def _by_token(words: Words, slots: Ints, values: Floats, width: int) -> Sparse:
    starts = words.tokens.starts.astype(np.int32)
    return csr_array((values, slots, starts), shape=(len(words.tokens), width))


def unigram_features(opinions: Opinions) -> list[Block]:
    """The thesis's features: the stems alone."""
    words = opinions.words
    ids = words.tokens.ids
    present = words.tokens.is_word[ids].astype(np.float32)
    return [Block(_by_token(words, ids, present, len(words.keys)), (words.keys,))]


def opinion_features(opinions: Opinions) -> list[Block]:
    """Stems and their starts, plain, negated or wished for; pairs of stems; lexicon hits."""
    words = opinions.words
    ids, starts, size = words.tokens.ids, words.tokens.starts, len(words.keys)
    # A long text has more words to go wrong on, and a full stop says nothing.
    damping = (1 / np.sqrt(1 + np.diff(starts) / 8)).astype(np.float32)
    values = damping[words.tokens.owner] * (words.tokens.vocabulary != ".").to_numpy()[ids]

    spaced = words.locale.settings.get("spaces", True)
    affixes = [words.stems.str.head(PREFIX_LETTERS if spaced else 1)]
    affixes += [] if spaced else [words.stems.str.tail(1)]
    plain = [words.keys, *(tagged(keys_of(affix.to_list()), "affix") for affix in affixes)]
    roles = tuple(
        np.concatenate([keys, tagged(keys, "negated"), tagged(keys, "unreal")]) for keys in plain
    )
    context = 2 * opinions.unreal.astype(np.int32)
    context[opinions.negated] = 1
    singles = _by_token(words, ids + size * context, values, 3 * size)

    previous = np.roll(words.token_keys, 1)
    previous[starts[:-1][np.diff(starts) > 0]] = keys_of(["^"])[0]
    pairs = _by_token(words, np.arange(len(ids), dtype=np.int32), values, len(ids))
    return [
        Block(singles, roles),
        Block(pairs, (pair(previous, words.token_keys),)),
        lexicon_features(opinions),
    ]


def lexicon_features(opinions: Opinions) -> Block:
    score, texts = opinions.score, len(opinions.words.tokens)
    grade = (score >= -1.5).astype(np.int64) + (score > 0) + (score > 1.5)
    context = np.select(
        [opinions.hit_negated & opinions.hit_unreal, opinions.hit_unreal, opinions.hit_negated],
        [4, 3, 2],
        opinions.is_guess,
    )
    cells = (opinions.owner, context * len(GRADES) + grade)
    shape = (texts, len(GRADES) * len(CONTEXTS))
    matrix = csr_array(((score != 0).astype(np.float32), cells), shape=shape)
    matrix.data = np.sqrt(matrix.data)
    return Block(matrix, (lexicon_keys(),))


def lexicon_keys() -> Keys:
    return keys_of([f"lexicon {context} {grade}" for context in CONTEXTS for grade in GRADES])


FEATURES: dict[str, Callable[[Opinions], list[Block]]] = {
    "opinion": opinion_features,
    "maxent": unigram_features,
}


def design_matrix(blocks: list[Block], rows: Ints, least: int) -> tuple[Sparse, Keys]:
    """The blocks' `rows` as one matrix over the features that occur `least` times or more."""
    parts = [(block.matrix[rows].tocoo(), keys) for block in blocks for keys in block.keys]
    row = np.concatenate([part.row for part, _ in parts])
    value = np.concatenate([part.data for part, _ in parts])
    every = np.concatenate([keys[part.col] for part, keys in parts])
    advance(0.3)
    keys, column, counts = np.unique(every, return_inverse=True, return_counts=True)
    advance(0.55)
    common = counts >= least
    kept = common[column] & (value != 0)
    entries = (value[kept], (row[kept], (np.cumsum(common) - 1)[column[kept]]))
    return csr_array(entries, shape=(len(rows), int(common.sum()))), keys[common]
