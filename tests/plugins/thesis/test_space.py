import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array, random_array

from cosum_plugins.thesis.importance.length import Length
from cosum_plugins.thesis.similarity.simsum import SimSum
from cosum_plugins.thesis.space import decompose
from tests.made_up import literal_svd, random_weights, weighted

# Wide and tall, for the dense solver and for ARPACK.
SHAPES = [(20, 60), (60, 20), (200, 400), (400, 200)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("k", [1, 10, 70])
def test_it_is_the_truncated_svd(shape, k):
    matrix = random_weights(1, *shape)
    _, sigma, vt = literal_svd(matrix, k)
    space = decompose(csr_array(matrix), k)
    assert_allclose(space.strengths, sigma)
    assert_allclose(space.topics, vt, atol=1e-5)
    assert_allclose(space.coordinates.T, np.diag(sigma) @ vt, atol=1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_low_rank_keeps_only_its_dimensions_and_gives_the_same_bits_every_time(shape):
    passages, terms = shape
    matrix = random_weights(2, 3, terms, density=1)[np.arange(passages) % 3]
    space = decompose(csr_array(matrix), 10)
    assert_allclose(space.strengths, literal_svd(matrix, 3)[1])
    assert_array_equal(space.coordinates[0], space.coordinates[3])
    assert_array_equal(space.coordinates, decompose(csr_array(matrix), 10).coordinates)


@pytest.mark.parametrize("size", [30, 300])
def test_equal_singular_values_give_the_same_bits_every_time(size):
    first, second = (decompose(csr_array(np.eye(size)), 10) for _ in range(2))
    assert_allclose(first.strengths, np.ones(10))
    assert_array_equal(first.coordinates, second.coordinates)


@pytest.mark.parametrize("shape", [(0, 0), (0, 4), (3, 0), (3, 4)])
def test_with_no_weights_everything_is_at_the_origin(shape):
    space = decompose(csr_array(shape), 10)
    assert_array_equal(space.coordinates, np.zeros((shape[0], 1)))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_passage_outside_the_kept_topics_is_exactly_at_the_origin(shape):
    matrix = random_weights(3, *shape)
    matrix[5], matrix[:, 7] = 0, 0
    matrix[5, 7] = 0.5
    assert not decompose(csr_array(matrix), 4).coordinates[5].any()


def test_a_matrix_too_large_to_be_dense():
    weights = random_array((60_000, 20_000), density=2e-4, format="csr", rng=4)
    weights.data *= 1 + 20 / (1 + weights.indices)
    space = decompose(weights, 3)
    assert_allclose(space.topics @ space.topics.T, np.eye(3), atol=1e-6)
    images = weights @ (weights.T @ space.topics.T)
    assert_allclose(images, space.topics.T * space.strengths**2, atol=1e-4)


def test_importance_and_similarity_share_one_svd():
    candidates = weighted(random_weights(5, 20, 30))
    assert Length().space(candidates) is SimSum().space(candidates)
    assert len(SimSum(dimensions=3).space(candidates).strengths) == 3
