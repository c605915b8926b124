from itertools import combinations

import numpy as np
import pytest

import cosum
from cosum.testing import check_plugin
from cosum_hal.space import above_chance, cooccurrences, strongest

REVIEWS = [
    "The lid leaks hot coffee over desks, bags, books, papers, keys and coffee tables.",
    "The cap leaks hot coffee.",
    "Lovely blue paint. Sturdy steel handle.",
    "Lid.",
    "Cap.",
    "Paint.",
]


def analyze(reviews=REVIEWS, **options):
    options = {f"hal.{key}": value for key, value in options.items()}
    pipeline = cosum.Pipeline(["hal"], locale="en", options=options)
    [(locale, frame)] = pipeline.by_language(pipeline.load(reviews)).items()
    return pipeline.analyze(frame, locale)


def cosines(passages, hooks):
    rows = np.arange(len(passages))
    return cosum.Candidates(passages, rows, hooks).similarity.between(None, rows)


def literal_space(passages, window):
    space, tokens = np.zeros((len(passages.terms),) * 2), passages.tokens
    for ids in np.split(tokens.ids, tokens.starts[1:-1]):
        terms = [term for term in passages.term_of[ids] if term >= 0]
        for (i, first), (j, second) in combinations(enumerate(terms), 2):
            if j - i <= window:
                space[first, second] += window - (j - i) + 1
                space[second, first] += window - (j - i) + 1
    return space


@pytest.mark.parametrize("window", [1, 5, 8, 100])
def test_raw_cosines_are_those_of_the_literal_formula(window):
    passages, hooks = analyze(window=window, raw=True, neighbours=None)
    space, counts = literal_space(passages, window), passages.counts.toarray()
    assert np.array_equal(cooccurrences(passages, window).toarray(), space)
    means = cosum.unit_rows(counts @ space / counts.sum(axis=1, keepdims=True))
    assert np.allclose(cosines(passages, hooks), means @ means.T)


def test_weighting_and_pruning_are_the_literal_ones():
    table = cooccurrences(analyze()[0], 5)
    dense = table.toarray()
    expected = np.outer(dense.sum(axis=1), dense.sum(axis=0)) / dense.sum()
    weighted = dense * np.log(np.maximum(dense / expected, 1))
    assert np.allclose(above_chance(table).toarray(), weighted)
    ranks = np.argsort(np.argsort(-dense, axis=1, kind="stable"), axis=1)
    assert np.array_equal(strongest(table, 2).toarray(), dense * (ranks < 2))


def test_words_in_the_same_company_are_near():
    passages, hooks = analyze()
    lid, cap, paint = map(passages.texts.index_of, ["Lid.", "Cap.", "Paint."])
    table = cosines(passages, hooks)
    assert table[lid, cap] > 0.8
    assert table[lid, paint] == 0


def test_another_batch_finds_its_terms_by_their_text():
    passages, hooks = analyze()
    other, _ = analyze(["Aardvark.", "Cap.", "Lid."])
    table = cosines(other, hooks)
    before = cosines(passages, hooks)[*map(passages.texts.index_of, ["Lid.", "Cap."])]
    assert table[*map(other.texts.index_of, ["Lid.", "Cap."])] == pytest.approx(before)
    assert not table[other.texts.index_of("Aardvark.")].any()


def test_it_conforms_under_the_thesis_preset():
    check_plugin("hal", preset="thesis")
