"""The importances and similarities that use the space, against their formulas."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from cosum import find
from tests.made_up import literal_svd, random_weights, weighted

K = 4
PICKS = [7, 2, 19, 11, 0, 23]
IMPORTANCES = ["topic", "length", "subtractlength", "invertlength", "murray", "cross"]


@pytest.fixture(params=[1, 2, 3])
def matrix(request):
    return random_weights(request.param, 25, 40)


def scorer(name, matrix, **options):
    entry = find(name)
    plugin = entry.load()(**{"dimensions": K} | options)
    return getattr(plugin, f"cosum_{entry.kind}")(weighted(matrix))


def columns(matrix, drop_negative=False):
    """The columns of ΣVᵀ."""
    _, sigma, vt = literal_svd(matrix, K)
    product = np.diag(sigma) @ vt
    return list((np.maximum(product, 0) if drop_negative else product).T)


def scaled_lengths(vectors):
    lengths = [math.hypot(*vector) for vector in vectors]
    return [length / max(lengths) for length in lengths]


def min_max(row):
    return [(value - min(row)) / (max(row) - min(row)) for value in row]


def cosine(a, b):
    return a @ b / (math.hypot(*a) * math.hypot(*b) or 1)


def test_topic_takes_the_rows_in_turn_and_wraps_round(matrix):
    vt, topic = literal_svd(matrix, K)[2], scorer("topic", matrix)
    for picked, row in enumerate([0, 1, 2, 3, 0, 1]):
        assert_allclose(topic.scores(PICKS[:picked]), min_max(vt[row]), atol=1e-6)


def test_murray_keeps_each_topic_to_its_share_of_any_number_of_picks(matrix):
    matrix[:, 0] *= 6
    _, sigma, vt = literal_svd(matrix, K)
    murray, taken = scorer("murray", matrix), np.zeros(K)
    for picked in range(20):
        topic = max(range(K), key=lambda i: sigma[i] / (2 * taken[i] + 1))
        assert_allclose(murray.scores(range(picked)), min_max(vt[topic]), atol=1e-6)
        taken[topic] += 1
        assert np.abs(taken - (picked + 1) * sigma / sigma.sum()).max() < 1
    assert taken[0] > taken[-1] + 1


@pytest.mark.parametrize("drop_negative", [False, True])
def test_length(matrix, drop_negative):
    scores = scorer("length", matrix, drop_negative=drop_negative).scores(PICKS)
    assert_allclose(scores, scaled_lengths(columns(matrix, drop_negative)), atol=1e-6)


@pytest.mark.parametrize("drop_negative", [False, True])
def test_subtractlength(matrix, drop_negative):
    vectors = columns(matrix, drop_negative)
    subtract = scorer("subtractlength", matrix, drop_negative=drop_negative)
    for picked, pick in enumerate(PICKS):
        assert_allclose(subtract.scores(PICKS[:picked]), scaled_lengths(vectors), atol=1e-6)
        vectors = [vector - vectors[pick] for vector in vectors]


def test_subtractlength_by_projection_leaves_nothing_once_the_picks_span_the_space(matrix):
    vectors, subtract = columns(matrix), scorer("subtractlength", matrix, projection=True)
    for picked, pick in enumerate(PICKS[:K]):
        assert_allclose(subtract.scores(PICKS[:picked]), scaled_lengths(vectors), atol=1e-6)
        unit = vectors[pick] / math.hypot(*vectors[pick])
        vectors = [vector - (vector @ unit) * unit for vector in vectors]
    assert not subtract.scores(PICKS[:K]).any()


def test_invertlength(matrix):
    lengths = [math.hypot(*column) for column in columns(matrix)]
    assert min(lengths) < 1 < max(lengths)
    expected = [d if d < 1 else 1 / d for d in lengths]
    assert_allclose(scorer("invertlength", matrix).scores([]), expected, atol=1e-6)


def test_cross(matrix):
    _, sigma, vt = literal_svd(matrix, K)
    kept = [[value if value >= row.mean() else 0 for value in row] for row in vt]
    expected = scaled_lengths((np.diag(sigma) @ kept).T)
    assert_allclose(scorer("cross", matrix).scores([]), expected, atol=1e-6)


@pytest.mark.parametrize("picked", [1, 2, 6])
def test_similarities_are_cosines_between_columns_of_the_reduced_matrix(matrix, picked):
    u, sigma, vt = literal_svd(matrix, K)
    sentences, picks = (u @ np.diag(sigma) @ vt).T, PICKS[:picked]
    nearest = [max(0, *(cosine(s, sentences[pick]) for pick in picks)) for s in sentences]
    to_mean = [max(0, cosine(s, sentences[picks].mean(axis=0))) for s in sentences]
    assert_allclose(scorer("simsent", matrix).scores(picks), nearest, atol=1e-6)
    assert_allclose(scorer("simsum", matrix).scores(picks), to_mean, atol=1e-6)


@pytest.mark.parametrize("name", ["simsent", "simsum"])
@pytest.mark.parametrize("overlap", [0, 0.3])
def test_evidence_needs_shared_terms_as_well(matrix, name, overlap):
    vectors = columns(matrix)
    expected = [
        [cosine(vectors[i], vectors[j]) * (cosine(matrix[i], matrix[j]) >= overlap) for j in PICKS]
        for i in range(len(matrix))
    ]
    found = scorer(name, matrix, overlap=overlap).between(None, np.array(PICKS))
    assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("name", ["simsent", "simsum"])
def test_nothing_is_like_an_empty_summary(matrix, name):
    assert scorer(name, matrix).scores([]).tolist() == [0] * len(matrix)


@pytest.mark.parametrize("name", [*IMPORTANCES, "simsent", "simsum"])
@pytest.mark.parametrize("degenerate", [np.zeros((3, 0)), np.zeros((3, 2)), np.ones((3, 2)), [[2]]])
def test_degenerate_matrices_give_equal_scores_in_range(name, degenerate):
    for picks in ([], [0]):
        scores = scorer(name, degenerate).scores(picks)
        assert len(scores) == len(degenerate)
        assert 0 <= scores.min() == scores.max() <= 1
