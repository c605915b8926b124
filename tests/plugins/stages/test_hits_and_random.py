import numpy as np
import polars as pl
import pytest

from cosum.testing import check_plugin
from cosum_plugins.shared.graphs.ordered import OrderedGraph
from tests.support import EXAMPLES, candidates_of

DIRECTIONS = {"undirected": lambda w: w, "forward": np.triu, "backward": np.tril}


def hits(reviews, direction):
    options = {"hits.direction": direction}
    return candidates_of(reviews, "hits", preset="regression", options=options)


@pytest.mark.parametrize("later", [False, True])
def test_ordered_graph_is_a_triangle_of_the_products(later):
    draw = np.random.default_rng(0)
    vectors, values = draw.random((9, 5)) * (draw.random((9, 5)) < 0.5), draw.random(9)
    edges = np.triu(vectors @ vectors.T, 1) if later else np.tril(vectors @ vectors.T, -1)
    np.testing.assert_allclose(OrderedGraph(vectors, later) @ values, edges @ values, atol=1e-12)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_authority_is_the_leading_eigenvector(direction):
    candidates = hits(EXAMPLES / "reviews.txt", direction)
    vectors = candidates.similarity.vectors.toarray()
    edges = DIRECTIONS[direction](vectors @ vectors.T * (1 - np.eye(len(vectors))))
    leading = np.abs(np.linalg.eigh(edges.T @ edges)[1][:, -1])
    np.testing.assert_allclose(candidates.importance.scores([]), leading / leading.max(), atol=1e-6)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_no_edges_give_no_authority(direction):
    candidates = hits(["Red lid leaks. Warm blue mug. It is."], direction)
    assert candidates.importance.scores([]).tolist() == [0, 0, 0]


def random_scores(frame, seed=0):
    found = candidates_of(frame, "random", preset="regression", options={"random.seed": seed})
    keys = found.passages.frame.select("entity", "text").iter_rows()
    return dict(zip(keys, found.importance.scores([]), strict=True))


def test_random_is_uniform_and_follows_only_the_seed():
    frame = pl.DataFrame({"entity": ["a", "b"] * 500, "text": [f"Mug {i}." for i in range(1000)]})
    scores, other = random_scores(frame), random_scores(frame, seed=1)
    assert random_scores(frame.reverse()[:300]).items() < scores.items()
    assert np.abs(np.sort([*scores.values()]) - np.linspace(0, 1, 1000)).max() < 0.07
    assert abs(np.corrcoef([*scores.values()], [other[key] for key in scores])[0, 1]) < 0.15


@pytest.mark.parametrize("name", ["hits", "random"])
def test_conforms(name):
    check_plugin(name)
