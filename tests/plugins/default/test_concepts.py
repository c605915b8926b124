import numpy as np
import pytest

import cosum
from cosum_plugins.default import concepts
from cosum_plugins.default.groups import FEW_REVIEWS
from cosum_plugins.default.meaning.model import readings_of
from tests.support import EXAMPLES, candidates_of


def test_the_table_is_the_literal_blend_of_two_cosines():
    candidates = candidates_of(EXAMPLES / "reviews.txt")
    meanings = readings_of(candidates.passages).steps[candidates.rows].astype(float)
    words = concepts.concept_vectors(candidates.passages)[candidates.rows].toarray()
    sides, centred = np.sign(candidates.polarity), []
    for meaning, side in zip(meanings, sides, strict=True):
        topic = meanings[sides == side].sum(axis=0) / (sum(sides == side) + FEW_REVIEWS)
        vector = meaning - concepts.CENTRE * topic
        centred.append(vector / np.linalg.norm(vector))
    share, every = concepts.WORDS_SHARE, range(len(candidates))
    expected = [
        [(1 - share) * centred[a] @ centred[b] + share * words[a] @ words[b] for b in every]
        for a in every
    ]
    table = candidates.similarity.between(None, np.arange(len(candidates)))
    assert table == pytest.approx(np.array(expected), abs=1e-5)


def test_meaning_joins_passages_that_share_no_word():
    reviews = ["Far too expensive.", "Overpriced.", "It costs too much.", "The lid leaks."]
    assert [point.support for point in cosum.summarize(reviews).entities[0].complaints] == [3, 1]


def test_a_users_synonyms_join_two_points(tmp_path):
    reviews = ["The grommet is terrible.", "The eyelet is terrible."]
    (tmp_path / "synonyms.txt").write_text("grommet, eyelet\n")
    results = [cosum.summarize(reviews, locale="en", resources=r) for r in (None, tmp_path)]
    assert [result.entities[0].complaints[0].support for result in results] == [1, 2]


def test_nearness_to_sums_is_the_table_times_the_shares():
    similarity = candidates_of(EXAMPLES / "reviews.txt").similarity
    rows, quotes = np.arange(3, len(similarity)), np.array([4, 0, 7])
    shares = np.random.default_rng(0).random((3, 2), dtype=np.float32)
    expected = similarity.between(rows, quotes) @ shares
    assert similarity.to_sums(rows, quotes, shares) == pytest.approx(expected, abs=1e-5)
