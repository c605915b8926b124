from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.default.groups import unit_sums
from cosum_plugins.default.linkage import average_linkage


@given(st.integers(0, 10_000), st.integers(1, 12))
def test_average_linkage_is_the_literal_one(seed, size):
    vectors = cosum.unit_rows(np.random.default_rng(seed).normal(size=(size, 3)))
    table, groups = vectors @ vectors.T, [[n] for n in range(size)]
    while len(groups) > 1:
        nearness, a, b = max((table[a][:, b].mean(), a, b) for a, b in combinations(groups, 2))
        if nearness < 0.3:
            break
        groups = [group for group in groups if group not in (a, b)] + [sorted(a + b)]
    labels = average_linkage(table, np.full(size, 0.3))
    assert sorted(np.flatnonzero(labels == n).tolist() for n in set(labels)) == sorted(groups)


def test_a_centre_is_the_unit_sum_of_its_members():
    vectors = np.random.default_rng(0).normal(size=(5, 3))
    members = np.eye(2)[[0, 1, 1, 0, 1]]
    shares = unit_sums(members, vectors @ vectors.T @ members)
    assert shares.T @ vectors == pytest.approx(cosum.unit_rows(members.T @ vectors))
