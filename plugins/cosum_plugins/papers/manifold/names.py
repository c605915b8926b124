"""Give topics the names of the user's aspects, or else of their own nouns."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from cosum import Floats, Ints, Passages
from cosum_plugins.papers.manifold.documents import content_tokens
from cosum_plugins.papers.manifold.topics import Topics
from cosum_plugins.shared.text.concepts import concept_spans
from cosum_plugins.shared.text.nouns import noun_cues
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.words import words_of
from cosum_plugins.stages.aspects.auto import LEAST_NOUN_SHARE

NO_TOPIC = -1
WORDS_IN_NAME = 2


def seeded_tokens(passages: Passages, seeds: Mapping[str, Sequence[str]]) -> Ints:
    """For each content token: the first aspect that has it as a seed, or -1."""
    aspect = np.full(len(passages.tokens.ids), -1)
    for number, entries in reversed([*enumerate(seeds.values())]):
        aspect[Phrases(entries, passages.locale).match(words_of(passages)).covered()] = number
    return aspect[passages.derived(content_tokens).place]


def match_topics(model: Topics, passages: Passages, seeded: Ints, aspects: int) -> list[int]:
    """A different topic for each aspect, so that their seeds get the most probability in all."""
    from scipy.optimize import linear_sum_assignment

    term, profiles = passages.derived(content_tokens).term, model.profiles(passages.terms)
    both = profiles["factual"] + profiles["opinion"]
    mass = [both[:, np.unique(term[seeded == aspect])].sum(axis=1) for aspect in range(aspects)]
    return [int(topic) for topic in linear_sum_assignment(np.array(mass), maximize=True)[1]]


def name_topics(model: Topics, passages: Passages) -> dict[str, int]:
    """Each topic under its most typical nouns. One with no words, or a taken name, is left out."""
    words = _readable_words(passages).join(model.terms.to_frame("term").with_row_index(), "term")
    words = words.sort("term")
    counts: Floats = model.counts.sum(axis=0)[:, words["index"].to_numpy()]
    # Frequent in the topic, and seldom outside it.
    typical = counts**2 / np.maximum(counts.sum(axis=0), 1)
    is_noun, names = words["is_noun"].to_numpy(), dict[str, int]()
    for topic, weights in enumerate(typical):
        ranking = np.lexsort((-weights, ~is_noun))
        if len(best := ranking[weights[ranking] > 0][:WORDS_IN_NAME]):
            names.setdefault(", ".join(words["form"].gather(best)), topic)
    return names


def _readable_words(passages: Passages) -> pl.DataFrame:
    """Each content term, its commonest form, and whether it is a noun that says something."""
    content, tokens = passages.derived(content_tokens), passages.tokens
    telling = np.isin(content.place, passages.derived(concept_spans).start) & ~content.is_opinion
    uses = {
        "term": passages.terms.gather(content.term),
        "form": tokens.vocabulary.gather(tokens.ids[content.place]),
        "cue": noun_cues(passages, content.place, content.place + 1) * telling,
    }
    return (
        pl.DataFrame(uses)
        .group_by("term")
        .agg(pl.col("form").mode().min(), is_noun=pl.col("cue").mean() >= LEAST_NOUN_SHARE)
    )
