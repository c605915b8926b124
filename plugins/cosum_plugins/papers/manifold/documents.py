"""The content words of some passages, and the virtual documents made of them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cosum import Ints, Mask, Passages
from cosum_plugins.shared.text.opinions import opinions_of
from cosum_plugins.shared.text.words import words_of

# A clause of n words is copied n times, so a run-on one is cut into pieces.
LONGEST_CLAUSE = 30


class Content(NamedTuple):
    """For each content token: its place among all tokens, and what the model knows of it."""

    place: Ints
    passage: Ints
    term: Ints
    is_opinion: Mask


def content_tokens(passages: Passages) -> Content:
    tokens = passages.tokens
    functional = words_of(passages).listed("stopwords", "negators", "intensifiers")
    place = np.flatnonzero(((passages.term_of >= 0) & ~functional)[tokens.ids])
    ids = tokens.ids[place]
    is_opinion = opinions_of(passages).word_score[ids] != 0
    return Content(place, tokens.owner[place], passages.term_of[ids], is_opinion)


def clause_numbers(passages: Passages) -> Ints:
    """Each content token's clause. Commas, colons and semicolons end one."""
    tokens, content = passages.tokens, passages.derived(content_tokens)
    is_break = tokens.folded.is_in([",", ":", ";"]).to_numpy()
    clause = np.cumsum(is_break[tokens.ids])[content.place] + content.passage
    position = np.arange(len(clause)) - np.searchsorted(clause, clause)
    return np.asarray(np.cumsum(position % LONGEST_CLAUSE == 0) - 1)


def virtual_documents(
    term: Ints, clause: Ints, is_head: Mask, most_tokens: int, rng: np.random.Generator
) -> csr_array:
    """Head terms by tokens: a document has the tokens of every clause that has its head.

    Where that would come to more than `most_tokens`, a random sample of the clauses is used.
    """
    size, clauses = len(term), int(clause.max(initial=-1)) + 1
    heads = is_head[term]
    has_head = csr_array(
        (np.ones(heads.sum(), dtype=bool), (term[heads], clause[heads])), (len(is_head), clauses)
    )
    cost = np.bincount(has_head.indices, minlength=clauses) * np.bincount(clause)
    order = rng.permutation(clauses)
    kept = np.flatnonzero(np.isin(clause, order[np.cumsum(cost[order]) <= most_tokens]))
    has_token = csr_array((np.ones(len(kept), dtype=bool), (clause[kept], kept)), (clauses, size))
    documents = csr_array(has_head[np.flatnonzero(is_head)] @ has_token)
    documents.sort_indices()
    return documents
