"""Keep the terms that many documents use, each in few of its blocks."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from cosum import Floats, Ints, Mask, Passages, Sparse


def only_columns(counts: Sparse, wanted: Mask) -> Sparse:
    """The same shape, with the other columns emptied."""
    counts = counts.copy()
    counts.data *= wanted[counts.indices]
    counts.eliminate_zeros()
    return counts


def wordy_counts(passages: Passages) -> Sparse:
    """The counts without numbers and single letters, which are no topic."""
    is_wordy = passages.terms.str.contains(r"^(?:\p{L}.|\p{Han})")
    return only_columns(passages.counts, is_wordy.to_numpy())


def by_group(counts: Sparse, group: Ints) -> Sparse:
    """The sum of the rows of each group."""
    rows, shape = np.arange(len(group)), (int(group.max(initial=-1)) + 1, len(group))
    return csr_array(csr_array((np.ones(len(group)), (group, rows)), shape=shape) @ counts)


def rows_with(counts: Sparse) -> Ints:
    """For each term, the number of rows that have it."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def median_spread(counts: Sparse, document: Ints, product: bool) -> Floats:
    """MS: the median, over a term's documents, of the entropy of its uses among their blocks."""
    entries = counts.tocoo()
    uses = pl.DataFrame({"document": document[entries.row], "term": entries.col, "n": entries.data})
    n = pl.col("n")
    sums = uses.group_by("term", "document").agg(n.sum(), n_log_n=(n * n.log()).sum())
    entropy = sums.select(n.log() - pl.col("n_log_n") / n).to_series().to_numpy()
    most = np.log(np.bincount(document))[sums["document"].to_numpy()]
    scaled = entropy * most if product else entropy / np.where(most > 0, most, 1)
    medians = sums.with_columns(spread=scaled).group_by("term").agg(pl.col("spread").median())
    spread = np.zeros(counts.shape[1])
    # Rounded, so that equal spreads tie whatever the order of the sums.
    spread[medians["term"].to_numpy()] = medians["spread"].to_numpy().round(9)
    return spread


def filter_terms(
    counts: Sparse, document: Ints, *, most: int, rare: float, even: float, product: bool
) -> Ints:
    """At most `most` columns, in order. `rare` and `even` are the paper's gamma and nu."""
    documents = rows_with(by_group(counts, document))
    # Blocks break the ties, of which a few long documents have many.
    ranking = np.lexsort((-rows_with(counts), -documents))
    enough = documents[ranking] >= max(rare * (document.max(initial=-1) + 1), 1)
    common = ranking[enough][: round(most / (1 - even))]
    spread = median_spread(counts[:, common], document, product)
    kept = min(most, round(len(common) * (1 - even)))
    return np.sort(common[np.argsort(spread, kind="stable")[:kept]])
