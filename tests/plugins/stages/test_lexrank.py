import tracemalloc
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

import cosum
from cosum_plugins.shared.graphs.walks import MOST_STEPS, settle
from cosum_plugins.stages.importance.lexrank import LexRank
from tests.made_up import random_weights


def ranked(vectors, **options):
    scoring = SimpleNamespace(similarity=lambda _: cosum.Similarity(vectors))
    candidates = cosum.Candidates(None, np.arange(vectors.shape[0]), scoring)
    return LexRank(**options).cosum_importance(candidates).scores([])


def literal_pagerank(edges):
    size = len(edges)
    moves = np.array([row / row.sum() if row.any() else np.full(size, 1 / size) for row in edges])
    values, vectors = np.linalg.eig((0.15 / size + 0.85 * moves).T)
    visits = np.abs(vectors[:, values.real.argmax()])
    return visits / visits.max()


@pytest.mark.parametrize("kind", [np.asarray, csr_array])
@pytest.mark.parametrize("threshold", [None, 0.2])
def test_it_is_pagerank_on_the_cosines(kind, threshold):
    vectors = cosum.unit_rows(random_weights(1, 300, 20))
    assert not vectors.any(axis=1).all()
    cosines = vectors @ vectors.T
    expected = literal_pagerank(cosines if threshold is None else cosines > threshold)
    assert ranked(kind(vectors), threshold=threshold) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("kind", [np.asarray, csr_array])
def test_only_coordinates_that_agree_in_sign_make_an_edge(kind):
    vectors = cosum.unit_rows(np.random.default_rng(0).normal(size=(12, 3)))
    edges = np.array([[np.maximum(a * b, 0).sum() for b in vectors] for a in vectors])
    assert ranked(kind(vectors)) == pytest.approx(literal_pagerank(edges), abs=1e-7)


def test_negative_similarities_end_with_finite_scores():
    class Opposites:
        @cosum.hookimpl
        def cosum_similarity(self, candidates):
            signs = [candidates.texts.str.contains(word) for word in ("Superb", "lens")]
            return cosum.Similarity(np.column_stack(signs) * 2.0 - 1)

    texts = ["Superb lens.", "Dreadful tripod.", "Superb tripod.", "Dreadful lens."]
    [entity] = cosum.summarize(texts, plugins=["lexrank", Opposites()], locale="en", overall=True)
    assert sorted(point.text for point in entity.points("any")) == sorted(texts)


def test_a_walk_that_never_settles_ends():
    assert settle(lambda x: x + 1, np.zeros(1)) == [MOST_STEPS]


def test_a_large_set_needs_no_table_of_pairs_and_refuses_a_threshold():
    vectors = csr_array(random_array((20_000, 100), density=0.05, rng=0))
    tracemalloc.start()
    scores = ranked(vectors)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores.max() == 1 and peak < 20_000_000
    with pytest.raises(cosum.ConfigError, match="continuous"):
        ranked(vectors, threshold=0.1)
