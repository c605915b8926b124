"""Score the segments, and baselines, against reference boundaries."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from cosum import Locale, Mask
from cosum_plugins.papers.subtopics.blocks import paragraphs
from cosum_plugins.papers.subtopics.measures import Scores, score
from cosum_plugins.papers.subtopics.references import reference_cuts
from cosum_plugins.papers.subtopics.results import Document
from cosum_plugins.papers.subtopics.texttiling import text_tiling
from cosum_plugins.shared.meter import tracked


def evaluate(
    documents: Sequence[Document],
    texts: pl.Series,
    references: Mapping[str, object],
    locales: Mapping[str, Locale],
    texttiling: bool,
) -> dict[str, Scores]:
    """Over the documents that have references and several paragraphs. Empty if none has."""
    wanted: list[Mask] = []
    found: dict[str, list[Mask]] = defaultdict(list)
    # References are for a document's longest text, not for its title.
    longest = {(documents[i].entity, documents[i].id): i for i in texts.str.len_chars().arg_sort()}
    rows = sorted(longest.values())
    for row in tracked(rows, texts.str.len_chars().gather(rows).to_list()):
        document = documents[row]
        if document.id not in references:
            continue
        units = paragraphs(texts[row : row + 1])
        reference = reference_cuts(references[document.id], units.height, document.id)
        if not len(reference):
            continue
        wanted.append(reference)
        # A cut inside a paragraph counts at its nearer end.
        middles = (units["start"] + units["end"]).to_numpy() / 2
        cuts = np.searchsorted(middles, [segment.start for segment in document.segments[1:]])
        found["cosum"].append(np.isin(np.arange(1, units.height), cuts))
        if texttiling:
            found["texttiling"].append(text_tiling(units["text"], locales[document.locale]))
        found["no cuts"].append(np.zeros_like(reference))
    return {name: score(wanted, cuts) for name, cuts in found.items()}
