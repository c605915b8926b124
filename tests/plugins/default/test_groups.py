from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.default.groups import sum_lengths
from cosum_plugins.default.linkage import average_linkage


def literal_linkage(table, bar):
    groups = [[n] for n in range(len(table))]
    while len(groups) > 1:
        nearness, a, b = max((table[a][:, b].mean(), a, b) for a, b in combinations(groups, 2))
        if nearness < bar:
            break
        groups = [group for group in groups if group not in (a, b)] + [sorted(a + b)]
    return sorted(groups)


def groups_in(labels):
    return sorted(np.flatnonzero(labels == n).tolist() for n in set(labels))


@given(st.integers(0, 10_000), st.lists(st.integers(1, 12), min_size=1, max_size=4))
def test_average_linkage_is_the_literal_one(seed, sizes):
    random = np.random.default_rng(seed)
    vectors = [cosum.unit_rows(random.normal(size=(size, 3))) for size in sizes]
    tables, bars = [own @ own.T for own in vectors], random.uniform(0.1, 0.6, len(sizes))
    found = average_linkage(tables, list(map(np.full, sizes, bars)))
    assert list(map(groups_in, found)) == list(map(literal_linkage, tables, bars))


def test_equal_passages_all_join_however_the_ties_fall():
    kinds = np.random.default_rng(0).integers(3, size=700)
    table = np.where(kinds[:, None] == kinds, 1.0, 0.1)
    (labels,) = average_linkage([table], [np.full(700, 0.3)])
    assert groups_in(labels) == groups_in(kinds)


def test_a_centre_is_the_unit_sum_of_its_members():
    vectors = np.random.default_rng(0).normal(size=(5, 3))
    members = np.eye(2)[[0, 1, 1, 0, 1]]
    shares = members / sum_lengths(members, vectors @ vectors.T @ members)
    assert shares.T @ vectors == pytest.approx(cosum.unit_rows(members.T @ vectors))
