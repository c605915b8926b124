"""Word vectors: from the user's file, or trained on the collection."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import ConfigError, Floats, Passages, Sparse, option

Format = Literal["word2vec", "word2vec-binary", "glove", "fasttext"]

# Undertrained vectors all point one way, so a small collection is read more often.
WORDS_TO_SEE = 1_500_000
FEWEST_EPOCHS, MOST_EPOCHS = 5, 200


@dataclass(eq=False)
class WordVectors:
    """The options and the lookup that the four plugins share."""

    file: Path | None = option(None, "Word vectors. Without them, trains on the collection.")
    format: Format = option("word2vec", "The file's format. fastText's .vec is word2vec.")
    limit: int = option(200_000, "Read the file's first N words (fasttext reads all).", min=1)
    dimensions: int = option(100, "Training: the length of a vector.", min=2, max=1000)
    epochs: int | None = option(None, "Training: passes. By default, more for less text.", min=1)
    seed: int = option(0, "Training: the random seed.", min=0, max=2**32 - 1)

    trained: Any = field(default=None, init=False, repr=False)

    def learn(self, passages: Passages) -> None:
        if self.file is None:
            self.trained = passages.derived(_train, self.dimensions, self.epochs, self.seed)
        elif not self.table(passages).any() and len(passages.terms):
            raise ConfigError(
                f"{self.file} has none of the reviews' words. "
                f"Name vectors for the language '{passages.locale.code}'."
            )

    def keys(self, passages: Passages) -> pl.Series:
        """What each vocabulary entry is looked up by: null for stop words and punctuation.

        Files hold words as written. Training is on terms, which pools a word's few forms.
        """
        if self.file is None:
            return passages.terms.extend_constant(None, 1).gather(passages.term_of)
        return passages.tokens.vocabulary.set(pl.Series(passages.term_of < 0), None)

    def look_up(self, keys: pl.Series) -> Floats:
        """A row for each key: zero if it has no vector."""
        known = self.trained
        if self.file is not None:  # each process reads it once, so it never travels
            path = Path(self.file).resolve()
            known = _read(path, path.stat().st_mtime_ns, self.format, self.limit)
        table = np.zeros((len(keys), self.dimensions if known is None else known.vector_size))
        for row, key in enumerate(keys if known is not None else ()):
            if key is not None and (key in known or (key := key.capitalize()) in known):
                table[row] = known[key]
        return table

    def table(self, passages: Passages) -> Floats:
        """A row for each entry of the batch's vocabulary."""
        return self.look_up(self.keys(passages))


@dataclass(eq=False)
class CentredVectors(WordVectors):
    """Word vectors share a large common part, which says nothing about any one word."""

    centre: bool = option(True, "Subtract the collection's mean word, which keeps cosines from 1.")

    mean: Floats | None = field(default=None, init=False, repr=False)

    def learn(self, passages: Passages) -> None:
        self.mean = None
        super().learn(passages)
        if self.centre:
            table = self.table(passages)
            uses = word_counts(passages).sum(axis=0) * table.any(axis=1)
            self.mean = uses @ table / max(uses.sum(), 1)

    def look_up(self, keys: pl.Series) -> Floats:
        table = super().look_up(keys)
        if self.mean is not None:
            table[table.any(axis=1)] -= self.mean
        return table


def word_counts(passages: Passages) -> Sparse:
    """Passages by vocabulary entries."""
    tokens = passages.tokens
    shape = (len(tokens), len(tokens.vocabulary))
    return csr_array((np.ones(len(tokens.ids)), (tokens.owner, tokens.ids)), shape=shape)


def _train(passages: Passages, dimensions: int, epochs: int | None, seed: int) -> Any:
    from gensim.models import Word2Vec

    terms = passages.term_of[passages.tokens.ids]
    kept = terms >= 0
    if not kept.any():
        return None
    words = pl.DataFrame(
        {"passage": passages.tokens.owner[kept], "term": passages.terms.gather(terms[kept])}
    )
    sentences = words.group_by("passage", maintain_order=True).agg("term")["term"].to_list()
    epochs = epochs or min(max(WORDS_TO_SEE // len(words), FEWEST_EPOCHS), MOST_EPOCHS)
    # With several workers the updates would race, and no two runs agree.
    model = Word2Vec(
        sentences, vector_size=dimensions, sg=1, min_count=1, epochs=epochs, seed=seed, workers=1
    )
    return model.wv


@lru_cache(maxsize=2)
def _read(path: Path, modified: int, format: Format, limit: int) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    try:
        if format == "fasttext":
            return load_facebook_vectors(str(path))
        return KeyedVectors.load_word2vec_format(
            str(path), binary=format == "word2vec-binary", no_header=format == "glove", limit=limit
        )
    except Exception as error:  # gensim raises whatever the wrong bytes lead to
        raise ConfigError(
            f"Cannot read {path} in the format '{format}' ({str(error)[:80]}). Set the plugin's "
            "option 'format' to word2vec, word2vec-binary, glove or fasttext."
        ) from None
