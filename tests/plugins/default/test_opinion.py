from types import SimpleNamespace

import numpy as np
import pytest

from cosum_plugins.default import opinion
from tests.support import analyze


def test_the_entity_prior_is_the_literal_em():
    chances = np.random.default_rng(0).dirichlet([1, 1, 3], 30)
    entity = np.repeat([0, 1], [20, 10])
    expected = []
    for rows in (chances[:20], chances[20:]):
        share = 0.5
        for _ in range(opinion.PRIOR_ROUNDS):
            blamed, said = opinion.PRIOR_PASSAGES / 2, opinion.PRIOR_PASSAGES
            for blame, _, praise in rows:
                say = (blame + praise) ** opinion.SAY_POWER
                blamed += say * blame * share / (blame * share + praise * (1 - share))
                said += say
            share = blamed / said
        for row in rows * [min(2 * share, 1), 1, min(2 - 2 * share, 1)]:
            expected.append(row / row.sum())
    adjusted = opinion._with_entity_prior(chances, SimpleNamespace(entity=entity))
    assert adjusted == pytest.approx(np.array(expected))


def test_stars_tip_a_doubtful_passage_but_not_a_plain_one():
    def polarity(text, stars):
        return analyze([{"text": text, "stars": stars}])[0].polarity[0]

    assert polarity("The strap is thin.", 1) < polarity("The strap is thin.", 5)
    assert polarity("The zip is terrible.", 5) < 0 < polarity("The colour is gorgeous.", 1)


def test_a_plain_fact_is_neither():
    assert analyze(["I bought it in March for my sister."])[0].polarity.tolist() == [0]
