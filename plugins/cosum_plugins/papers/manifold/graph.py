"""The graph of sentences for one aspect, as factors: W_ij = F_i · F_j, and W_0i = F_i · √g."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from cosum import Candidates, Floats, Ints, Passages, Sparse, unit_rows
from cosum_plugins.papers.manifold.documents import content_tokens
from cosum_plugins.shared.frequencies import with_entries
from cosum_plugins.shared.graphs.walks import reciprocal

Form = Literal["paper", "cosine"]


def term_weights(candidates: Candidates, opinion: float, general: bool = False) -> Floats:
    """g = (1 − λ) Φ^fact + λ Φ^opn. With no topic model, Φ is counted in the candidates."""
    passages, aspect = candidates.passages, candidates.aspect
    names = ("factual", "general" if general else "opinion")
    profiles = passages.aspects.profiles if passages.aspects else {}
    if aspect is not None and all(name in profiles for name in names):
        facts, opinions = (profiles[name][aspect] for name in names)
    else:
        rows = entity_rows(passages, candidates.rows[0]) if general else candidates.rows
        facts = _frequencies(passages.derived(_counts, False)[candidates.rows])
        opinions = _frequencies(passages.derived(_counts, True)[rows])
    return np.asarray((1 - opinion) * facts + opinion * opinions)


def factors(passages: Passages, rows: Ints, weights: Floats, form: Form) -> Sparse:
    """F: p(w | s) · √g(w) in the paper's form; count · √g(w) at unit length in the cosine form."""
    counts = passages.derived(_counts, None)[rows]
    entries = counts.data * np.sqrt(weights[counts.indices])
    if form == "cosine":
        return csr_array(unit_rows(with_entries(counts, entries)))
    per_word = reciprocal(counts.sum(axis=1)).repeat(np.diff(counts.indptr))
    return with_entries(counts, entries * per_word)


def entity_rows(passages: Passages, row: int) -> Ints:
    """All passages of the entity that this one is of."""
    first, end = np.searchsorted(passages.entity, passages.entity[row] + np.arange(2))
    return np.arange(first, end)


def _counts(passages: Passages, opinions: bool | None) -> Sparse:
    """Passages by terms, counting the opinion words, the other content words, or (None) both."""
    content = passages.derived(content_tokens)
    kept = slice(None) if opinions is None else content.is_opinion == opinions
    places = (content.passage[kept], content.term[kept])
    return csr_array((np.ones(len(places[0])), places), (len(passages), len(passages.terms)))


def _frequencies(counts: Sparse) -> Floats:
    return np.asarray(counts.sum(axis=0) / (counts.sum() or 1))
