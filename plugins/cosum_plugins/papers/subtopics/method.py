"""Segment a collection of documents: the work of `cosum segment` and `cosum.segment`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from cosum import ConfigError, InputError, Locale, Pipeline, ReadOptions, Reviews
from cosum_plugins.papers.subtopics.blocks import Blocks, joined
from cosum_plugins.papers.subtopics.evaluation import evaluate
from cosum_plugins.papers.subtopics.labelling import NO_TOPIC, label_blocks
from cosum_plugins.papers.subtopics.references import KEY, references_in
from cosum_plugins.papers.subtopics.results import Document, Segment, Segmentation, Subtopic
from cosum_plugins.papers.subtopics.topics import Topics
from cosum_plugins.papers.subtopics.words import commonest_forms, typical_words
from cosum_plugins.shared.meter import muted, part

WORDS_SHOWN = 10
WORDS_IN_NAME = 3
_SIGNED = (
    "input:",
    "language:",
    "segmentation:",
    "cleaning:",
    "terms:",
    "resources:",
    "locale:",
    "versions:",
)


def segment(
    documents: object,
    *,
    literal: bool = False,
    references: object = None,
    texttiling: bool = False,
    plugins: Iterable[object] = (),
    text_column: str | None = None,
    entity_column: str | None = None,
    id_column: str | None = None,
    encoding: str | None = None,
    **settings: Any,
) -> Segmentation:
    """Find the subtopics of a path, strings, records or a frame, and cut each document by them.

    `references` are records or a JSON file with `id` and `boundaries`; by default, `documents`.
    `settings` are those of `Pipeline`: options, locale, resources, config.
    """
    pipeline = segmenting_pipeline(literal, plugins=plugins, **settings)
    options = ReadOptions(text_column, entity_column, None, id_column, encoding)
    reviews = pipeline.load(documents, options)
    known = references_in(documents if references is None else references, options)
    result = segment_with(pipeline, reviews, known, texttiling, references is not None)
    return replace(result, notes=[*reviews.notes, *result.notes])


def segmenting_pipeline(
    literal: bool,
    plugins: Iterable[object],
    options: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Pipeline:
    names = ["segmentation:topics", *([plugins] if isinstance(plugins, str) else plugins)]
    options = {**({"topics.literal": True} if literal else {}), **(options or {})}
    pipeline = Pipeline(names, options=options, **settings)
    chosen = pipeline.recipe.chosen
    if not isinstance(chosen["segmentation"].plugin, Topics):
        raise ConfigError(
            f"Documents are segmented by 'topics', not '{chosen['segmentation'].name}'. "
            "To choose their blocks, set topics.block."
        )
    if getattr(chosen["input"].plugin, "text_unit", None) != "auto":
        return pipeline
    # A text file is one document, not a list of them.
    return Pipeline(names, options=options | {"input:tables.text_unit": "file"}, **settings)


def segment_with(
    pipeline: Pipeline,
    reviews: Reviews,
    references: Mapping[str, object],
    texttiling: bool,
    must_score: bool,
) -> Segmentation:
    frame = reviews.frame.with_row_index("document")
    languages, notes = _by_language(pipeline, replace(reviews, frame=frame))
    subtopics: list[Subtopic] = []
    segments: dict[int, list[Segment]] = defaultdict(list)
    codes: dict[int, str] = {}
    texts = frame["text"].to_list()
    scoring = 0.95 if texttiling else 0.15 if references else 0
    for locale, ordered in languages.items():
        with part((1 - scoring) * ordered.height / frame.height):
            spans, found = _segment_language(pipeline, ordered, locale, len(subtopics) + 1)
        subtopics += found
        codes |= dict.fromkeys(ordered["document"], locale.code)
        for row, start, end, topic in spans.iter_rows():
            label = None if topic is None else subtopics[topic - 1].name
            segments[row].append(Segment(start, end, topic, label, texts[row][start:end]))
    documents = [
        Document(name, entity, field, codes[row], segments[row])
        for row, name, entity, field in frame.select("document", "id", "entity", "field").rows()
    ]
    locales = {locale.code: locale for locale in languages}
    scores = evaluate(documents, frame["text"], references, locales, texttiling)
    if not scores and (must_score or texttiling):
        raise InputError(
            "There is nothing to score: no document of several paragraphs has references. "
            f"Give them as JSON Lines with 'id' and '{KEY}'."
        )
    if (unscored := len(references) - (scores["cosum"].documents if scores else 0)) > 0:
        notes.append(f"References that match no document of several paragraphs: {unscored:,}.")
    parts = pipeline.signature(languages).split("|")
    signature = "|".join(part for part in parts if part.startswith(_SIGNED))
    return Segmentation(signature, subtopics, documents, scores, notes)


def _by_language(
    pipeline: Pipeline, reviews: Reviews
) -> tuple[dict[Locale, pl.DataFrame], list[str]]:
    """Every document gets segments, so one in no known language goes with the main one."""
    languages = pipeline.by_language(reviews)
    if not languages:
        raise InputError("The documents' language is unknown. Name it with --locale.")
    placed = pl.concat(languages.values())
    if (unknown := reviews.frame.join(placed, "document", "anti")).is_empty():
        return languages, []
    main = next(iter(languages))
    languages[main] = pl.concat([languages[main], unknown.sort("text", "document")])
    return languages, [f"Texts in no known language, read as '{main.code}': {unknown.height:,}."]


def _segment_language(
    pipeline: Pipeline, ordered: pl.DataFrame, locale: Locale, first_id: int
) -> tuple[pl.DataFrame, list[Subtopic]]:
    """Segments as `document`, `start`, `end` and `topic`; and the subtopics, commonest first."""
    chosen = pipeline.recipe.chosen
    options = chosen["segmentation"].plugin
    kept = [chosen[stage].plugin for stage in ("cleaning", "terms")]
    with part(0.3), muted():
        blocks = Pipeline([*kept, Blocks(options.block, options.run)]).passages(ordered, locale)
    with part(0.68), threadpool_limits(1):
        labelling = label_blocks(blocks, options)
    words = typical_words(labelling.uses, commonest_forms(blocks), WORDS_SHOWN)
    sizes = np.bincount(labelling.topic[labelling.topic != NO_TOPIC], minlength=len(words))
    ranking = [topic for topic in np.argsort(-sizes, kind="stable").tolist() if words[topic]]
    ids = {topic: number for number, topic in enumerate(ranking, first_id)}
    subtopics = [
        Subtopic(n, ", ".join(words[t][:WORDS_IN_NAME]), locale.code, words[t], int(sizes[t]))
        for t, n in ids.items()
    ]
    spans = joined(blocks.frame.select("document", "start", "end"), pl.Series(labelling.opens))
    topics = pl.Series([ids.get(topic) for topic in labelling.topic.tolist()], dtype=pl.Int64)
    return spans.with_columns(topic=topics), subtopics
