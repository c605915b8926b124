import pickle
import random

import numpy as np
import pytest

import cosum
from cosum_plugins.papers.manifold.documents import (
    clause_numbers,
    content_tokens,
    virtual_documents,
)
from cosum_plugins.papers.manifold.gibbs import FEWEST_BLOCKS, sample
from tests.support import analyze

THEMES = {
    "staff": (["staff", "waiter", "manager"], ["friendly", "rude"]),
    "food": (["soup", "steak", "pizza"], ["delicious", "tasty"]),
    "room": (["bed", "carpet", "sofa"], ["comfortable", "dirty"]),
}
OPTIONS = {"jao.topics": 3, "jao.alpha": 0.1}


def reviews(size=150):
    rng = random.Random(0)
    themes = rng.choices([*THEMES.values()], k=size)
    return [
        {
            "entity": "inn",
            "text": "The {} and the {} were {}.".format(*rng.sample(nouns, 2), rng.choice(words))
            + " " * number,
        }
        for number, (nouns, words) in enumerate(themes)
    ]


def literal_gibbs(documents, priors, anchors, topics, terms, alpha, beta, sweeps, rng):
    tokens = [(d, w) for d, words in enumerate(documents) for w in words]
    first = rng.integers(topics, size=len(tokens))
    labels = rng.random(len(tokens)) < priors
    state = [(a if a >= 0 else t, int(s)) for a, t, s in zip(anchors, first, labels, strict=True)]
    outcomes = [(t, side) for t in range(topics) for side in (0, 1)]
    free = np.flatnonzero(anchors < 0).tolist()
    blocks = [free[first::FEWEST_BLOCKS] for first in range(FEWEST_BLOCKS)]
    for _ in range(sweeps):
        draws = rng.random(len(tokens))
        for i, block in ((i, places) for places in blocks for i in places):
            (d, w), draw = tokens[i], draws[i]
            rest = [(*tokens[j], *state[j]) for j in range(len(tokens)) if j not in block]
            p = [
                (sum(r[0] == d and r[2] == t for r in rest) + alpha)
                / (len(documents[d]) - 1 + topics * alpha)
                * (priors[i] if side else 1 - priors[i])
                * (sum(r[1:] == (w, t, side) for r in rest) + beta)
                / (sum(r[2:] == (t, side) for r in rest) + terms * beta)
                for t, side in outcomes
            ]
            state[i] = outcomes[np.searchsorted(np.cumsum(p), draw * sum(p))]
    counts = np.zeros((2, topics, terms))
    for (_, w), (t, side) in zip(tokens, state, strict=True):
        counts[side, t, w] += 1
    return counts


@pytest.mark.parametrize("size", [5, 20], ids=["token by token", "in blocks"])
def test_the_sampler_draws_what_the_formula_does(size):
    documents = np.random.default_rng(1).integers(7, size=(size, 12))
    term = documents.ravel()
    priors, anchors = np.where(term < 2, 0.9, 0.1), np.where(term == 6, 1, -1)
    starts = np.arange(size + 1) * 12
    ours = sample(starts, term, priors, anchors, (3, 7), 0.7, 0.1, 5, np.random.default_rng(2))
    theirs = literal_gibbs(documents, priors, anchors, 3, 7, 0.7, 0.1, 5, np.random.default_rng(2))
    assert (ours == theirs).all()


def test_a_virtual_document_joins_the_clauses_that_have_its_word():
    passages, _ = analyze(["The lid and lid hinge, a jar: the lid motor. Motor jar."], "regex")
    term, clause = passages.derived(content_tokens).term, clause_numbers(passages)
    is_head = passages.terms.is_in(["jar", "lid"]).to_numpy()
    documents = virtual_documents(term, clause, is_head, 100, np.random.default_rng(0))
    assert [passages.terms.gather(term[row]).to_list() for row in documents.toarray()] == [
        ["jar", "motor", "jar"],
        ["lid", "lid", "hing", "lid", "motor"],
    ]


def test_the_sample_is_bounded_and_a_run_on_clause_is_cut():
    passages, _ = analyze([" ".join(f"part{i}" for i in range(600))], "regex")
    term, clause = passages.derived(content_tokens).term, clause_numbers(passages)
    documents = virtual_documents(term, clause, np.ones(600, bool), 5000, np.random.default_rng(0))
    assert 4000 < documents.nnz <= 5000


def test_topics_are_named_by_their_nouns_and_keep_facts_apart_from_opinions():
    passages, _ = analyze(reviews(), "jao", options=OPTIONS)
    aspects = passages.aspects
    assert len(aspects.names) == 3
    for nouns, opinions in THEMES.values():
        [column] = [i for i, name in enumerate(aspects.names) if {*name.split(", ")} < {*nouns}]
        fact, opinion = (aspects.profiles[name][column] for name in ("factual", "opinion"))
        assert passages.terms[int(fact.argmax())][:3] in {word[:3] for word in nouns}
        assert passages.terms[int(opinion.argmax())][:3] in {word[:3] for word in opinions}
        assert fact.sum() == pytest.approx(1)
        members = aspects.members.toarray()[:, column] > 0
        assert (members == passages.texts.str.contains_any(nouns).to_numpy()).all()


@pytest.mark.parametrize("anchor", [True, False])
def test_seed_words_name_the_topics(tmp_path, anchor):
    (path := tmp_path / "aspects.toml").write_text('meals = ["soups"]\nspa = ["sauna"]\n')
    options = OPTIONS | {"jao.anchor": anchor}
    result = cosum.summarize(reviews(), preset="mrsp", aspects=path, options=options, locale="en")
    meals, spa = result["inn"].sections
    assert (meals.aspect, spa.aspect, spa.points) == ("meals", "spa", [])
    assert len(meals.points) > 5
    assert all("delicious" in p.text or "tasty" in p.text for p in meals.points)


def test_more_aspects_than_topics_is_refused(tmp_path):
    (path := tmp_path / "aspects.toml").write_text('a = ["soup"]\nb = ["bed"]\nc = ["staff"]\n')
    with pytest.raises(cosum.ConfigError, match=r"jao\.topics=6"):
        cosum.Pipeline(preset="mrsp", aspects=path, options=OPTIONS)


def test_the_fitted_model_pickles_and_knows_terms_by_their_text():
    _, hooks = analyze(reviews(), "jao", options=OPTIONS)
    batch, _ = analyze(["An aardvark ate the pizza.", "Zebras."])
    pickle.loads(pickle.dumps(hooks)).rate(batch)
    [row], [column] = batch.aspects.members.nonzero()
    assert "pizza" in batch.texts[int(row)]
    assert {*batch.aspects.names[column].split(", ")} < {*THEMES["food"][0]}


def test_the_seed_alone_decides_the_model():
    def model(rows, seed):
        passages, _ = analyze(rows, "jao", options={"jao.seed": seed, "jao.sweeps": 3})
        return passages.aspects.profiles["general"][0].tolist()

    assert model(reviews(), 1) == model(reviews()[::-1], 1) != model(reviews(), 2)


@pytest.mark.parametrize("texts", [["It is."], ["..."], ["Terrible"], ["👍", "the lid"]])
def test_next_to_no_text_is_no_fault(texts):
    [entity] = cosum.summarize(texts, preset="mrsp", locale="en")
    quotes = {point.text.lower() for point in entity.points("any")}
    assert quotes <= {text.lower() for text in texts}
