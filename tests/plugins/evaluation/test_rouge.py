"""rouge155.jsonl holds our own texts, with the scores that the Perl ROUGE-1.5.5 gave them."""

import json
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

import cosum
from cosum_plugins.shared.rouge.counting import Measure, Overlap, combine, rouge2_precisions
from cosum_plugins.shared.rouge.lcs import union_hits

LINES = Path(__file__).with_name("rouge155.jsonl").read_text("utf-8").splitlines()
CASES = {case["id"]: case for case in map(json.loads, LINES)}
UNSTEMMED = [name for name, case in CASES.items() if not case["options"]["stemming"]]


def scores(summary, *references, **settings):
    return cosum.evaluate([summary], references, resamples=0, **settings).sections["general"]


def assert_agrees(case, expected):
    options = case["options"]
    found = scores(
        case["candidate"],
        *case["references"],
        measures=list(expected),
        tokenizer="rouge155",
        stem=options["stemming"],
        words=options["word_limit"],
        bytes=options["byte_limit"],
        combine={"average": "pooled", "best": "best"}[options["multi_reference"]],
    )
    for measure, perl in expected.items():
        if not (measure == "rouge-l" and options["byte_limit"]):  # the script's bug
            assert found[measure] == pytest.approx((perl["r"], perl["p"], perl["f"]), abs=2e-5)


@pytest.mark.parametrize("name", UNSTEMMED)
def test_agrees_with_the_perl_script(name):
    assert_agrees(CASES[name], CASES[name]["scores"])


@pytest.mark.parametrize("name", ["stem-regular", "stem-short-words", "stem-irregular"])
def test_plain_stems_agree_with_the_script_without_its_exceptions(name):
    assert_agrees(CASES[name], CASES[name]["scores_without_exceptions"])


def test_agrees_with_rouge_score_stemmed():
    from rouge_score.rouge_scorer import RougeScorer

    names = {"rouge1": "rouge-1", "rouge2": "rouge-2", "rougeLsum": "rouge-l"}
    names["rougeL"] = "rouge-lcs"
    scorer = RougeScorer(list(names), use_stemmer=True)
    for name in (name for name in CASES if name.startswith(("stem", "news-stem", "reviews-stem"))):
        summary, reference = CASES[name]["candidate"], CASES[name]["references"][0]
        found = scores(summary, reference, measures="1,2,l,lcs", stem=True, locale="en")
        for theirs, score in scorer.score(reference, summary).items():
            expected = (score.recall, score.precision, score.fmeasure)
            assert found[names[theirs]] == pytest.approx(expected)


def literal_lcs_places(reference, summary):
    table = [[0] * (len(summary) + 1) for _ in range(len(reference) + 1)]
    for i, a in enumerate(reference, 1):
        for j, b in enumerate(summary, 1):
            table[i][j] = (
                table[i - 1][j - 1] + 1 if a == b else max(table[i - 1][j], table[i][j - 1])
            )
    i, j = len(reference), len(summary)
    while i and j:
        if reference[i - 1] == summary[j - 1]:
            i, j = i - 1, j - 1
            yield i
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1


def random_text(rng):
    return [rng.choices("abcde", k=rng.randrange(12)) for _ in range(rng.randrange(4))]


def test_lcs_matches_the_literal_table():
    rng = random.Random(0)
    for _ in range(500):
        summary, reference = random_text(rng), random_text(rng)
        left, hits = Counter(word for sentence in summary for word in sentence), 0
        for sentence in reference:
            for place in {p for other in summary for p in literal_lcs_places(sentence, other)}:
                hits += left[sentence[place]] > 0
                left[sentence[place]] -= 1
        assert union_hits(summary, reference) == hits


@pytest.mark.parametrize(("name", "skip"), [("s0", 0), ("s2", 2), ("s", 4), ("s*", 99)])
def test_skip_bigrams_match_the_literal_pairs(name, skip):
    def pairs(words):
        places = combinations(range(len(words)), 2)
        return Counter((words[i], words[j]) for i, j in places if j - i - 1 <= skip)

    rng = random.Random(1)
    for _ in range(50):
        a, b = (rng.choices("abcd", k=rng.randrange(15)) for _ in range(2))
        expected = ((pairs(a) & pairs(b)).total(), pairs(b).total(), pairs(a).total())
        assert Measure.parse(name).overlaps([a], [[b]]) == [expected]


def test_references_combine_and_beta_favours_recall():
    overlaps = [Overlap(1, 2, 4), Overlap(3, 12, 4)]
    assert combine(overlaps)[:2] == (4 / 14, 4 / 8)
    assert combine(overlaps, "best")[:2] == (1 / 2, 1 / 4)
    assert combine(overlaps, "mean") == pytest.approx((3 / 8, 1 / 2, (1 / 3 + 3 / 8) / 2))
    assert overlaps[0].score(2).f == pytest.approx(5 * 0.5 * 0.25 / (0.5 + 4 * 0.25))


def test_rouge2_precisions_pool_the_references():
    assert rouge2_precisions(["abc", "a", "xy"], ["abd", "abc"]) == [0.75, 0, 0]


def test_texts_with_no_shared_word_score_zero():
    found = scores("The strap is comfortable.", "Buckle rusts quickly.")
    assert set(found.values()) == {(0, 0, 0)}


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Чайник быстро кипятит воду.", "Ручка очень сильно греется."),
        ("Měl to být příjemný muž.", "Bít muč."),
        ("这个水壶烧水很快。", "把手太烫了。"),
    ],
)
def test_other_scripts_score_rightly(text, other):
    assert set(scores(text, text).values()) == {(1, 1, 1)}
    assert scores(other, text)["rouge-1"].f == 0


def test_the_ascii_tokenizer_warns():
    text = ["Чайник быстро кипятит воду."]
    result = cosum.evaluate(text, text, tokenizer="rouge155")
    assert result.f("rouge-1") == 0
    assert "non-ASCII" in result.notes[0]


def test_the_variants_of_rouge_l_are_told_apart_and_named():
    texts = ["The fit is great. The laces are bad."], ["The laces are bad. The fit is great."]
    result = cosum.evaluate(*texts, measures="l,lcs", split="sentences")
    assert (result.f("rouge-l"), result.f("rouge-lcs")) == (1, 0.5)
    assert "rouge-l is summary-level" in str(result)
    assert "whole texts" in str(result)
    assert "--split sentences" in cosum.evaluate(*texts).notes[0]


def test_a_long_sentence_needs_no_recursion():
    text = "the fabric is soft and the colour is nice and " * 300
    assert scores(text, text)["rouge-l"] == (1, 1, 1)


@pytest.mark.parametrize(
    ("summary", "reference", "locale", "setting"),
    [
        ("The mice", "the mouse", "en", {"lemmas": True}),
        ("It's the lids", "A lid", "en", {"stem": True, "drop_stopwords": True}),
        ("хороший чайник", "хорошие чайники", "ru", {"stem": True}),
        ("水壶很好", "水壶漏水", "zh", {"words": 1}),
        ("вода да", "вода нет", "ru", {"bytes": 10}),
    ],
)
def test_normalisation_makes_texts_equal(summary, reference, locale, setting):
    assert scores(summary, reference, locale=locale)["rouge-1"].f < 1
    assert scores(summary, reference, locale=locale, **setting)["rouge-1"].f == 1
