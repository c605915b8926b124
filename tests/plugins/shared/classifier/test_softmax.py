import math

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.sparse import random_array

from cosum_plugins.shared.classifier.softmax import fit_softmax


def test_the_fit_reaches_the_minimum_of_the_literal_loss():
    random = np.random.default_rng(0)
    features = random_array((40, 5), density=0.5, rng=random, format="csr")
    targets = np.eye(3)[random.integers(0, 3, 40)] * random.uniform(0.2, 2, (40, 1))
    offset, rows = random.normal(size=(40, 3)), features.toarray()

    def loss(flat):
        weights, total = flat.reshape(5, 3), 0.7 * sum(w * w for w in flat) / 2
        for row, target, start in zip(rows, targets, offset, strict=True):
            powers = [math.exp(start[c] + row @ weights[:, c]) for c in range(3)]
            total -= sum(target[c] * math.log(powers[c] / sum(powers)) for c in range(3))
        return total

    fitted = fit_softmax(features, targets, 0.7, 100, offset)
    assert fitted.ravel() == pytest.approx(minimize(loss, np.zeros(15)).x, abs=1e-3)
