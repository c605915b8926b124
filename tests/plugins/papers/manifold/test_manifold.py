import json
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

import cosum
from tests.contract import assert_contract
from tests.made_up import made_up_reviews
from tests.support import candidates_of, run_cosum

REVIEWS = [*made_up_reviews(3, entities=1), {"entity": "product 0", "id": "x", "text": "It is."}]


def with_profiles(**options):
    options = {f"manifold.{name}": value for name, value in options.items()}
    candidates = candidates_of(REVIEWS, "manifold", options=options)
    rng, size = np.random.default_rng(0), len(candidates.passages.terms)
    profiles = {name: rng.dirichlet(np.ones(size), 2) for name in ("factual", "opinion", "general")}
    members = csr_array(np.ones((len(candidates), 2)))
    candidates.passages.aspects = cosum.Aspects(["a", "b"], members, profiles)
    candidates.aspect = 1
    return candidates, {name: table[1] for name, table in profiles.items()}


def literal_edges(counts, g, form="paper"):
    edges = np.zeros((len(counts) + 1, len(counts) + 1))
    for i, a in enumerate(counts, 1):
        for j, b in enumerate(counts, 1):
            if not (a.any() and b.any()):
                continue
            if form == "paper":
                edges[i, j] = sum(g * a / a.sum() * b / b.sum())
                edges[0, i] = edges[i, 0] = sum(g * a / a.sum())
            else:
                u, v = (x * np.sqrt(g) / np.linalg.norm(x * np.sqrt(g)) for x in (a, b))
                edges[i, j] = u @ v
                edges[0, i] = edges[i, 0] = u @ np.sqrt(g)
    np.fill_diagonal(edges, 0)
    return edges


def literal_ranking(edges, sinks):
    root = np.diag([degree**-0.5 if degree else 0 for degree in edges.sum(axis=1)])
    free = np.diag([node - 1 not in sinks for node in range(len(edges))])
    f = y = np.eye(len(edges))[0]
    for _ in range(300):
        f = 0.85 * root @ edges @ root @ free @ f + 0.15 * y
    f = (free @ f)[1:]
    return f / f.max()


@pytest.mark.parametrize("form", ["paper", "cosine"])
@pytest.mark.parametrize("general", [False, True])
@pytest.mark.parametrize("variant", ["mrsp", "mr", "prior"])
def test_each_variant_is_its_formula(variant, general, form):
    candidates, phi = with_profiles(variant=variant, general=general, form=form, opinion=0.3)
    g = 0.7 * phi["factual"] + 0.3 * phi["general" if general else "opinion"]
    edges = literal_edges(candidates.counts.toarray(), g, form)
    for picks in ([], [4], [4, 0, 9]):
        expected = literal_ranking(edges, picks if variant == "mrsp" else [])
        if variant == "prior":
            expected = edges[0, 1:] / edges[0].max()
        assert candidates.importance.scores(picks) == pytest.approx(expected, abs=1e-8)


def counted_weights(candidates):
    from cosum_plugins.shared.text.opinions import opinions_of

    passages, uses = candidates.passages, candidates.counts.sum(axis=0)
    opinion_terms = passages.term_of[opinions_of(passages).word_score != 0]
    opinions = uses * np.isin(np.arange(len(uses)), opinion_terms)
    return (opinions / opinions.sum() + (uses - opinions) / (uses - opinions).sum()) / 2


def test_with_no_topic_model_the_words_are_counted_in_the_candidates():
    candidates = candidates_of(REVIEWS, "manifold")
    edges = literal_edges(candidates.counts.toarray(), counted_weights(candidates))
    assert candidates.importance.scores([2]) == pytest.approx(literal_ranking(edges, [2]), abs=1e-8)


def test_passages_with_no_words_score_zero():
    candidates = candidates_of(["It is.", "And so it was."], "manifold")
    assert candidates.importance.scores([]).tolist() == [0, 0]


def test_the_measures_are_their_formulas():
    candidates = candidates_of(REVIEWS)
    edges = literal_edges(candidates.counts.toarray(), counted_weights(candidates))[1:, 1:]
    table = cosum.opinion_measures(REVIEWS, plugins=["manifold", "split"], locale="en", sentences=3)
    assert table["polarity"].to_list() == ["positive", "negative"]
    for row in table.iter_rows(named=True):
        picks = [candidates.texts.index_of(text) for text in row["quotes"]]
        assert row["coverage"] == pytest.approx(edges[picks].sum() / 3)
        pairs = [edges[pair] for pair in combinations(picks, 2)]
        assert row["similarity"] == pytest.approx(np.mean(pairs))


def test_the_measures_follow_the_summary_s_sections():
    reviews, settings = made_up_reviews(1), {"preset": "mrsp", "sentences": 1, "locale": "en"}
    table = cosum.opinion_measures(reviews, **settings)
    points = cosum.summarize(reviews, **settings).to_frame()
    assert table.select("entity", "aspect").equals(points.select("entity", "aspect"))
    assert table["quotes"].list.first().to_list() == points["text"].to_list()
    assert table["similarity"].is_null().all()
    assert cosum.opinion_measures(["..."], **settings).is_empty()
    with pytest.raises(cosum.ConfigError, match="form"):
        cosum.opinion_measures(reviews, form="sine")


def test_the_preset_keeps_the_contract_from_the_command_line(tmp_path):
    reviews = made_up_reviews(4, reviews=30)
    (path := tmp_path / "reviews.jsonl").write_text("\n".join(map(json.dumps, reviews)))
    result = json.loads(run_cosum(path, "--preset", "mrsp", "--format", "json").stdout)
    assert_contract(result, reviews, 100)
    assert all(s["aspect"] and s["points"] for e in result["entities"] for s in e["sections"])
