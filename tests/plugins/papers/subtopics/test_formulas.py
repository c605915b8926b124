"""Each step against a slow, literal version."""

import math
import statistics
from itertools import pairwise, product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import norm

from cosum_plugins.papers.subtopics import clustering, mixture, sequence
from cosum_plugins.papers.subtopics.chains import Chains
from cosum_plugins.papers.subtopics.filtering import filter_terms, median_spread
from cosum_plugins.papers.subtopics.measures import score, window_errors
from cosum_plugins.papers.subtopics.vectors import term_vectors

DOCUMENT = np.repeat(np.arange(6), [1, 3, 4, 5, 7, 10])
COUNTS = np.random.default_rng(0).poisson(np.linspace(0.15, 1, 20), (30, 20)).astype(float)
SPARSE = csr_array(COUNTS)


def literal_spread(term, times):
    spreads = []
    for document in range(6):
        uses = COUNTS[document == DOCUMENT, term]
        if uses.sum():
            entropy = -sum(p * math.log(p) for p in uses / uses.sum() if p)
            most = math.log(len(uses))
            spreads.append(entropy * most if times else entropy / most if most else 0)
    return round(statistics.median(spreads), 9)


def blobs(k):
    truth = np.repeat(np.arange(k), 60)
    return np.random.default_rng(1).normal(size=(len(truth), 8)) + 30 * np.eye(8)[truth], truth


@pytest.mark.parametrize("times", [False, True])
def test_spread(times):
    expected = [literal_spread(term, times) for term in range(20)]
    assert median_spread(SPARSE, DOCUMENT, times) == pytest.approx(expected)


@pytest.mark.parametrize(("most", "rare", "even"), [(8, 0, 0.2), (99, 0.8, 0.5), (99, 0, 0)])
def test_filter(most, rare, even):
    documents = [len(set(DOCUMENT[uses > 0])) for uses in COUNTS.T]
    terms = [term for term in range(20) if documents[term] >= rare * 6]
    terms.sort(key=lambda term: (-documents[term], -np.count_nonzero(COUNTS[:, term])))
    terms = sorted(terms[: round(most / (1 - even))], key=lambda t: literal_spread(t, False))
    kept = filter_terms(SPARSE, DOCUMENT, most=most, rare=rare, even=even, product=False)
    assert kept.tolist() == sorted(terms[: round(len(terms) * (1 - even))])


@pytest.mark.parametrize(("variant", "power", "diagonal"), [*product(range(1, 6), (1, 2), (0, 1))])
def test_vectors(variant, power, diagonal):
    found = term_vectors(SPARSE, variant, f"l{power}", diagonal)
    for i in range(20):
        blocks = [block for block in COUNTS if block[i]]
        row = [sum(b[t] if variant in (3, 4) else b[t] > 0 for b in blocks) for t in range(20)]
        row[i] *= diagonal
        length = sum(value**power for value in row) ** (1 / power)
        divisor = {2: length, 4: length, 5: len(blocks)}.get(variant, 1)
        assert found[i] == pytest.approx(np.array(row) / divisor)


def test_bic_is_the_penalised_likelihood():
    points, labels = blobs(3)
    residuals = np.vstack([points[labels == k] - points[labels == k].mean(0) for k in range(3)])
    sigma = math.sqrt((residuals**2).sum() / (8 * (180 - 3)))
    likelihood = norm.logpdf(residuals, scale=sigma).sum() + 180 * math.log(1 / 3)
    assert clustering.bic(points, labels) == pytest.approx(likelihood - 3 * 9 / 2 * math.log(180))


def test_anderson_darling():
    points, labels = blobs(2)
    along = points @ (points[labels == 0].mean(0) - points[labels == 1].mean(0))
    z, n = sorted(norm.cdf((along - along.mean()) / along.std(ddof=1))), 120
    total = sum((2 * i + 1) * (math.log(z[i]) + math.log(1 - z[-1 - i])) for i in range(n))
    expected = (-n - total / n) * (1 + 4 / n - 25 / n**2) - 1.8692
    assert clustering.normality_gain(points, labels) == pytest.approx(expected)


@pytest.mark.parametrize("gain", [clustering.bic_gain, clustering.normality_gain])
def test_splitting_finds_the_number_of_clusters_and_keeps_its_limit(gain):
    (points, truth), rng = blobs(5), np.random.default_rng(0)
    labels = clustering.split_means(points, 30, gain, rng)
    assert len(set(labels)) == len(set(zip(labels, truth, strict=True))) == 5
    assert len(set(clustering.split_means(points, 3, gain, rng))) == 3
    assert not clustering.split_means(np.ones((9, 2)), 30, gain, rng).any()


def test_k_means_ends_with_each_point_at_its_nearest_centre():
    labels = clustering.k_means(COUNTS, 4, np.random.default_rng(0))
    centres = [COUNTS[labels == k].mean(0) for k in range(4)]
    assert [*labels] == [min(range(4), key=lambda k: math.dist(p, centres[k])) for p in COUNTS]


def test_hard_em_gives_each_clusters_share_of_the_block():
    labels = np.arange(20) % 7 // 3
    shares = [[block[labels == k].sum() / block.sum() for k in range(3)] for block in COUNTS]
    found = mixture.block_weights(SPARSE, mixture.hard_emissions(labels))
    assert found == pytest.approx(np.array(shares))


def test_soft_em():
    vectors, labels = term_vectors(SPARSE, 2, "l2", True), np.arange(20) // 7
    centres = [vectors[labels == k].mean(0) for k in range(3)]
    distances = np.array([[math.dist(v, centre) ** 2 for centre in centres] for v in vectors])
    density = np.exp(-distances / (2 * distances[np.arange(20), labels].mean()))
    emissions = mixture.soft_emissions(vectors, labels)
    assert emissions == pytest.approx(density / density.sum(0))
    for block, found in zip(COUNTS[:4], mixture.block_weights(SPARSE, emissions), strict=False):
        p = np.full(3, 1 / 3)
        for _ in range(100):
            p = sum(n * p * e / (p @ e) for n, e in zip(block, emissions, strict=True)) / sum(block)
        assert found == pytest.approx(p, abs=1e-4)


@pytest.mark.parametrize("near", [1, 0.5])
def test_merging(near):
    rng = np.random.default_rng(2)
    weights = rng.integers(0, 4, (30, 4)) * (rng.random((30, 1)) < 0.7)
    opens, expected, before = np.diff(DOCUMENT, prepend=-1) > 0, [], set()
    for row, first in zip(weights, opens, strict=True):
        before = set() if first else before
        own = {k for k in range(4) if row[k] and row[k] >= near * max(row)} or before
        expected.append(first or (bool(before) and not own & before))
        before = own
    assert mixture.merge(mixture.heaviest(weights, near), opens).tolist() == expected


def test_chains_against_every_path():
    scores = np.random.default_rng(3).normal(size=(10, 3)) * 2
    chains = Chains(np.isin(np.arange(10), [0, 4, 5]), 0.6)
    for start, end in pairwise([0, 4, 5, 10]):
        chance = {
            path: math.exp(scores[range(start, end), path].sum())
            * math.prod(0.4 / 3 + 0.6 * (a == b) for a, b in pairwise(path))
            for path in product(range(3), repeat=end - start)
        }
        assert tuple(chains.best_path(scores)[start:end]) == max(chance, key=chance.get)
        marginals = sum(p * np.eye(3)[list(path)] for path, p in chance.items())
        expected = marginals / sum(chance.values())
        assert chains.posteriors(scores)[start:end] == pytest.approx(expected)


def test_a_document_is_scored_by_the_topics_of_the_others(monkeypatch):
    monkeypatch.setattr(sequence, "PAIRS_AT_ONCE", 7)
    present, shares = np.sign(COUNTS), np.random.default_rng(4).dirichlet([1, 1, 1], 30)
    found = sequence.HeldOutScores(csr_array(present), DOCUMENT)(shares)
    background = (present.sum(0) / present.sum())[:, None]
    for block, terms in enumerate(present):
        others = DOCUMENT[block] != DOCUMENT
        uses = present[others].T @ shares[others] + sequence.SMOOTHING * 20 * background
        mixed = (1 - sequence.BACKGROUND) * uses / uses.sum(0) + sequence.BACKGROUND * background
        weight = sequence.EVIDENCE / math.sqrt(terms.sum())
        assert found[block] == pytest.approx(weight * terms @ np.log(mixed))


def test_measures_agree_with_nltk():
    from nltk.metrics.segmentation import pk, windowdiff

    true, guessed = "00010000000100000100000", "01010000000000001100010"
    masks = [np.array([*map(int, cuts)], dtype=bool) for cuts in (true, guessed)]
    expected = pk(true, guessed, 3), windowdiff(true, guessed, 3)
    assert window_errors(*masks) == pytest.approx(expected)
    scores = score(masks[:1], masks[1:])
    assert (scores.precision, scores.recall, scores.f) == pytest.approx((2 / 5, 2 / 3, 1 / 2))
