"""Show terms as words that people wrote, not as stems."""

import numpy as np
import polars as pl

from cosum import Passages, Sparse


def commonest_forms(passages: Passages) -> pl.Series:
    """For each term, the word that most often stands for it."""
    tokens = passages.tokens
    uses = np.bincount(tokens.ids, minlength=len(tokens.vocabulary))
    order = np.lexsort((-uses, passages.term_of))
    terms, first = np.unique(passages.term_of[order], return_index=True)
    return tokens.vocabulary.gather(order[first[terms >= 0]])


def typical_words(uses: Sparse, forms: pl.Series, most: int) -> list[list[str]]:
    """For each row of topics by terms, the words that are frequent in it and seldom outside it."""
    totals, words = uses.sum(axis=0), []
    for topic in range(uses.shape[0]):
        own = uses[topic : topic + 1]
        ranking = np.lexsort((own.indices, -(own.data**2) / totals[own.indices]))
        words.append(forms.gather(own.indices[ranking[:most]]).to_list())
    return words
