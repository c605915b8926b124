import numpy as np
import pytest

from cosum import Budget
from tests.made_up import made_up_reviews
from tests.support import candidates_of

SIDES = [1, -1, 0]
BUDGETS = [Budget(words=45), Budget(words=100, sentences=4), Budget(sentences=500)]


def candidates_for(name, **options):
    options = {f"{name}.{key}": value for key, value in options.items()}
    reviews = made_up_reviews(3, entities=1, reviews=20)
    plugins = ["lexweight", "subtractlength", f"selection:{name}"]
    return candidates_of(reviews, *plugins, preset="thesis", options=options)


def greedy(candidates, budget, score, threshold=0):
    """`score(i, picks)` is None for a sentence that may not go in."""
    picks = []
    while len(picks) < (budget.sentences or len(candidates)):
        room = (budget.words or np.inf) - sum(candidates.words[pick] for pick in picks)
        said = [candidates.text(pick) for pick in picks]
        scores = {
            i: score(i, picks)
            for i in range(len(candidates))
            if candidates.words[i] <= room and candidates.text(i) not in said
        }
        scores = {i: s for i, s in scores.items() if s is not None and s >= threshold}
        if not scores:
            break
        picks.append(max(scores, key=scores.get))
    return picks


def parts(candidates, side, i, picks):
    return (
        side * candidates.polarity[i] if side else 1,
        candidates.importance.scores(picks)[i],
        candidates.similarity.scores(picks)[i],
    )


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("budget", BUDGETS)
@pytest.mark.parametrize(("power", "threshold"), [(1, 0), (3, 0.2)])
def test_score(side, budget, power, threshold):
    candidates = candidates_for("score", power=power, threshold=threshold)

    def score(i, picks):
        pol, imp, sim = parts(candidates, side, i, picks)
        return pol * (1 + imp) * (1 - sim) ** power if pol > 0 else None

    picks = candidates.scoring.select(candidates, side, budget)
    assert len(picks) > 1
    assert picks == greedy(candidates, budget, score, threshold)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("budget", BUDGETS)
def test_ratio(side, budget):
    candidates = candidates_for("ratio", smoothing=0.05)

    def score(i, picks):
        pol, imp, sim = parts(candidates, side, i, picks)
        if pol <= 0:
            return None
        return imp * pol / (sim + 0.05) if picks else imp

    picks = candidates.scoring.select(candidates, side, budget)
    assert len(picks) > 1
    assert picks == greedy(candidates, budget, score)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("budget", BUDGETS)
def test_split(side, budget):
    candidates = candidates_for("split")
    members = [i for i, pol in enumerate(candidates.polarity) if not side or pol * side > 0]
    own = candidates.subset(np.array(members))
    expected = greedy(own, budget, lambda i, picks: own.importance.scores(picks)[i])
    assert len(expected) > 1
    assert candidates.scoring.select(candidates, side, budget) == [members[i] for i in expected]


@pytest.mark.parametrize("name", ["score", "split", "ratio"])
def test_only_an_overall_summary_takes_neutral_sentences(name):
    candidates = candidates_for(name)
    for side, signs in {1: {1}, -1: {-1}, 0: {1, 0, -1}}.items():
        picks = candidates.scoring.select(candidates, side, Budget(sentences=500))
        assert set(np.sign(candidates.polarity[picks])) == signs


@pytest.mark.parametrize("name", ["score", "split", "ratio"])
def test_a_threshold_that_nothing_reaches_leaves_the_section_empty(name):
    candidates = candidates_for(name, threshold=3)
    assert candidates.scoring.select(candidates, 1, Budget(words=100)) == []
