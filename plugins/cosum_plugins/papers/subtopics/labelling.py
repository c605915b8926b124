"""The whole method on one language's documents: from blocks to labelled segments."""

from dataclasses import dataclass

import numpy as np

from cosum import Ints, Mask, Passages, Sparse
from cosum_plugins.papers.subtopics.clusters import find_clusters
from cosum_plugins.papers.subtopics.filtering import by_group, wordy_counts
from cosum_plugins.papers.subtopics.mixture import block_weights, heaviest, merge
from cosum_plugins.papers.subtopics.sequence import decode
from cosum_plugins.papers.subtopics.settings import SegmentOptions
from cosum_plugins.shared.meter import advance, part

NO_TOPIC = -1


@dataclass(frozen=True)
class Labelling:
    """Which blocks open a segment, each segment's topic, and each topic's uses of each term."""

    opens: Mask
    topic: Ints
    uses: Sparse


def label_blocks(blocks: Passages, options: SegmentOptions) -> Labelling:
    counts = wordy_counts(blocks)
    opens = np.diff(blocks.frame["row"].to_numpy(), prepend=-1) != 0
    document = np.cumsum(opens) - 1
    clusters = find_clusters(counts, document, options)
    advance(0.1)
    if clusters is None:
        return Labelling(opens, np.full(opens.sum(), NO_TOPIC), counts[:0])
    with part(0.85 if options.literal else 0.1):
        weights = block_weights(counts[:, clusters.kept], clusters.emissions)
    labels = heaviest(weights, options.near)
    if options.literal:
        opens = merge(labels, opens)
        totals = np.add.reduceat(weights, np.flatnonzero(opens))
        topic = np.where(totals.any(axis=1), totals.argmax(axis=1), NO_TOPIC)
        sizes = counts.sum(axis=0)[clusters.kept]
        uses = Sparse((sizes, (clusters.labels, clusters.kept)), (labels.shape[1], counts.shape[1]))
        return Labelling(opens, topic, uses)
    path = decode(counts, document, labels.astype(float), options.stay, options.rounds)
    opens |= np.diff(path, prepend=NO_TOPIC) != 0
    has_terms = np.add.reduceat(counts.sum(axis=1), np.flatnonzero(opens)) > 0
    return Labelling(
        opens, np.where(has_terms, path[opens], NO_TOPIC), by_group(counts.sign(), path)
    )
