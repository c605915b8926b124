"""Each feature against a literal version."""

import random
from collections import Counter
from itertools import pairwise
from math import log

import numpy as np
import pytest

from cosum_plugins.papers.regression.features import BASIC, Features
from tests.support import candidates_of

WORDS = [a + b + "k" for a in "bdfgz" for b in ("a", "o", "u", "ar", "ol", "un", "im", "el")]


@pytest.fixture(scope="module", params=["all", "some", "one", "no terms"])
def case(request):
    """Candidates, with the terms of each and its place in its review."""
    draw = random.Random(0)

    def sentence():
        words = draw.choices(WORDS, [1 / (i + 1) for i in range(40)], k=draw.randint(0, 9))
        return "The " + " the ".join(words) + " is."

    reviews = [" ".join(sentence() for _ in range(8)) for _ in range(5)] + ["It is."]
    everything = candidates_of(reviews, "regex", preset="regression")
    terms = [[w for w in text.split() if w in WORDS] for text in everything.texts]
    places = [list(everything.review[: i + 1]).count(r) for i, r in enumerate(everything.review)]
    kept = {
        "all": range(len(terms)),
        "some": range(1, len(terms), 2),
        "one": [max(range(len(terms)), key=lambda i: len(terms[i]))],
        "no terms": [i for i, own in enumerate(terms) if not own],
    }[request.param]
    return everything.subset(np.array(kept)), [terms[i] for i in kept], [places[i] for i in kept]


def top(counts):
    return sorted(counts, key=lambda key: (-counts[key], key))[:10]


def entropy(weights):
    return -sum(w / sum(weights) * log(w / sum(weights)) for w in weights if w)


def ratio(a, b):
    return a / b if b else 0


def test_basic_features(case):
    candidates, sentences, places = case
    counts = Counter(word for own in sentences for word in own)
    bigrams = Counter(pair for own in sentences for pair in pairwise(own))
    expected = [
        [
            1 / place,
            len(own),
            sum(log(counts[word] / counts.total()) for word in own),
            sum(word in top(counts) for word in own),
            sum(counts[word] == 1 for word in own),
            sum(pair in top(bigrams) and bigrams[pair] > 1 for pair in pairwise(own)),
            sum(sum(word in other for other in sentences) > 1 for word in set(own)),
        ]
        for own, place in zip(sentences, places, strict=True)
    ]
    features = Features("none", "none")
    assert features.names == list(BASIC)
    np.testing.assert_allclose(features.raw(candidates), expected, atol=1e-9)


@pytest.mark.parametrize(
    ("kind", "relative"),
    [(kind, "normalized") for kind in ("absolute", "average", "tfisf", "average-tfisf", "relative")]
    + [("relative", "raw"), ("relative", "surprisal")],
)
def test_entropy(case, kind, relative):
    candidates, sentences, _ = case
    counts = Counter(word for own in sentences for word in own)

    def literal(own):
        tally = Counter(own)
        isf = {w: log(len(sentences) / sum(w in other for other in sentences)) for w in own}
        tfisf = entropy([n * isf[word] for word, n in tally.items()])
        shares = [counts[word] / counts.total() for word in tally]
        return {
            "absolute": entropy(tally.values()),
            "average": ratio(entropy(tally.values()), len(own)),
            "tfisf": tfisf,
            "average-tfisf": ratio(tfisf, len(own)),
            "relative": {
                "normalized": entropy(shares),
                "raw": -sum(f * log(f) for f in shares),
                "surprisal": ratio(-sum(map(log, shares)), len(shares)),
            }[relative],
        }[kind]

    found = Features(kind, "none", relative).raw(candidates)[:, -1]
    np.testing.assert_allclose(found, [*map(literal, sentences)], atol=1e-9)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(
    ("kind", "symmetric"),
    [(kind, "lengths") for kind in ("forward", "backward", "symmetric")] + [("symmetric", "logs")],
)
def test_relevance(case, kind, symmetric, ordered):
    candidates, sentences, _ = case

    def similarity(i, j):
        a, b = len(sentences[i]), len(sentences[j])
        overlap = len({*sentences[i]} & {*sentences[j]})
        is_cut = ordered and {"forward": j < i, "backward": j > i}.get(kind)
        if i == j or not overlap or is_cut:
            return 0
        both = log(a) + log(b) if symmetric == "logs" else a + b
        return ratio(overlap, {"forward": b, "backward": a, "symmetric": both}[kind])

    places = range(len(sentences))
    found = Features("none", kind, symmetric=symmetric, ordered=ordered).raw(candidates)[:, -1]
    expected = [sum(similarity(i, j) for j in places) for i in places]
    np.testing.assert_allclose(found, expected, atol=1e-9)


def test_scale(case):
    candidates = case[0]
    raw, table = Features().raw(candidates), Features().table(candidates)
    np.testing.assert_array_equal(Features(scale="training").table(candidates), raw)
    np.testing.assert_allclose(table.mean(axis=0), 0, atol=1e-9)
    np.testing.assert_allclose(table.std(axis=0), np.ptp(raw, axis=0) > 0, atol=1e-9)
