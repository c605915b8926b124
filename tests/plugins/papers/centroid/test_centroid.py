"""The TF-ISF paper, from its terms to its baseline."""

import json
import math
from collections import Counter

import numpy as np
import pytest

import cosum
from tests.contract import assert_contract
from tests.made_up import made_up_reviews
from tests.support import analyze, candidates_of

REVIEWS = made_up_reviews(5, entities=1, reviews=25)


def literal_vector(counts, sentences, smoothed=False):
    def isf(term):
        size, having = len(sentences), sum(sentence[term] > 0 for sentence in sentences)
        return (
            math.log((size + 1) / (having + 1)) + 1 if smoothed else math.log(size / (having + 1))
        )

    return np.array([n and n / sum(counts) * isf(term) for term, n in enumerate(counts)])


def cosine(a, b):
    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b) or 1)


def literal_scores(sentences):
    vectors = [literal_vector(sentence, sentences) for sentence in sentences]
    centroid = literal_vector(sentences.sum(axis=0), sentences)
    return vectors, [cosine(vector, centroid) for vector in vectors]


@pytest.mark.parametrize("smoothed", [False, True])
def test_tfisf_counts_within_each_entity(smoothed):
    reviews = [*made_up_reviews(1), {"entity": "lone", "id": "x", "text": "Lid lid jar."}]
    passages, _ = analyze(reviews, "tfisf", options={"tfisf.smoothed": smoothed})
    counts = passages.counts.toarray()
    for row, weights in enumerate(passages.weights.toarray()):
        own = counts[passages.entity == passages.entity[row]]
        assert weights == pytest.approx(literal_vector(counts[row], own, smoothed))


def test_the_centroid_is_one_long_sentence():
    candidates = candidates_of(
        [*REVIEWS, REVIEWS[0] | {"id": "x", "text": "It is."}], preset="tfisf"
    )
    _, expected = literal_scores(candidates.counts.toarray())
    assert candidates.importance.scores([]) == pytest.approx(expected)


def test_the_centroid_is_among_the_chosen_similarity_s_vectors():
    vectors = np.array([[1, 0], [0.6, 0.8], [0, 1], [-1, 0]])

    class Given:
        @cosum.hookimpl
        def cosum_similarity(self):
            return cosum.Similarity(vectors)

    texts = ["A lid.", "A jar.", "A box.", "A cup."]
    candidates = candidates_of(texts, "centroid", Given(), options={"centroid.centre": "mean"})
    expected = [max(cosine(vector, vectors.mean(axis=0)), 0) for vector in vectors]
    assert candidates.importance.scores([]) == pytest.approx(expected)


@pytest.mark.parametrize("side", [0, 1, -1])
@pytest.mark.parametrize("against", ["all", "first"])
@pytest.mark.parametrize("overflow", ["skip", "stop"])
def test_threshold_goes_down_the_ranking(side, against, overflow):
    options = {"threshold.against": against, "threshold.overflow": overflow}
    candidates = candidates_of(REVIEWS, preset="tfisf", options=options)
    vectors, scores = literal_scores(candidates.counts.toarray())
    picks = []
    for i in sorted(range(len(scores)), key=lambda i: -round(scores[i], 10)):
        rivals = picks if against == "all" else picks[:1]
        texts = [candidates.text(pick) for pick in [*picks, i]]
        if (side and candidates.polarity[i] * side <= 0) or len(set(texts)) < len(texts):
            continue
        if any(cosine(vectors[i], vectors[rival]) > 0.4 for rival in rivals):
            continue
        if len(" ".join(texts).encode()) <= 400:
            picks.append(i)
        elif overflow == "stop":
            break
    assert len(picks) > 2
    assert candidates.scoring.select(candidates, side, cosum.Budget(bytes=400)) == picks


def quotes(texts, *plugins, **settings):
    [entity] = cosum.summarize(texts, preset="tfisf", plugins=plugins, locale="en", **settings)
    return [point.text for point in entity.points("any")]


def test_lead_takes_first_sentences_in_input_order_and_then_second_ones():
    firsts = [f"{thing} came." for thing in ("Zebras", "Apes", "Moths", "Cats", "Yaks")]
    texts = [f"{first} Then rain{i} fell." for i, first in enumerate(firsts)]
    found = quotes(texts, "lead", sentences=6, options={"threshold.similarity": 1})
    assert found == [*firsts, "Then rain0 fell."]


def test_a_passage_with_no_terms_fills_no_gap():
    assert quotes(["Rain fell.", "2.1.", "Snow melted."], "lead") == ["Rain fell.", "Snow melted."]


def test_porter_stems_english_and_leaves_other_languages_their_stemmer():
    passages, _ = analyze(["The judge's 12 generous ponies, and generalizations."], "porter")
    counts = dict(zip(passages.terms, passages.counts.toarray()[0], strict=True))
    assert counts == Counter(["judg", "gener", "poni", "gener"])
    czech = [analyze(["Výborné baterie."], name, locale="cs")[0] for name in ("porter", "stems")]
    assert czech[0].terms.equals(czech[1].terms)


def test_the_preset_keeps_to_665_bytes():
    result = cosum.summarize(REVIEWS, preset="tfisf")
    assert_contract(json.loads(result.render("json")), REVIEWS)
    [section] = result["product 0"].sections
    assert 550 < len(" ".join(point.text for point in section.points).encode()) <= 665
