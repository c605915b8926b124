from collections import defaultdict

import numpy as np
import pytest

import cosum
from cosum_plugins.default.concepts import _shared
from tests.support import EXAMPLES, analyze, candidates_of


def test_the_table_is_the_literal_coverage_times_the_root_of_the_focus():
    passages, hooks = analyze(EXAMPLES / "reviews.csv")
    rows = np.flatnonzero(passages.entity == 1)[::2]
    shared, said = passages.derived(_shared), defaultdict(dict)
    for place, row in enumerate(rows):
        for m in range(shared.starts[row], shared.starts[row + 1]):
            said[place][shared.concept[m]] = (shared.share[m], shared.tie[m], shared.focus[m])
    quotes = np.arange(0, len(rows), 3)
    table = cosum.Candidates(passages, rows, hooks).similarity.between(None, quotes)
    assert np.count_nonzero(table) > len(quotes)
    for passage in range(len(rows)):
        for column, quote in enumerate(quotes):
            common = said[passage].keys() & said[quote].keys()
            covered = sum(said[quote][c][0] * said[passage][c][1] for c in common)
            focus = min(sum(said[passage][c][2] for c in common), 1)
            if passage != quote:
                assert table[passage, column] == pytest.approx(covered * focus**0.25, abs=1e-5)


def test_a_narrow_remark_backs_a_broad_one_but_not_the_reverse():
    candidates = candidates_of(["The zip is awful.", "The zip is flimsy.", "Flimsy strap."])
    texts, similarity = candidates.texts.to_list(), candidates.similarity
    broad, narrow = (
        np.array([texts.index(t)]) for t in ("The zip is awful.", "The zip is flimsy.")
    )
    assert similarity.between(narrow, broad) >= similarity.same_point
    assert similarity.between(broad, narrow) < similarity.same_point
