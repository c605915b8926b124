import random
import re

import pytest
from scipy.special import expit

from tests.support import analyze

LEXICON = {"superb": 2, "nice": 1, "noisy": -1, "awful": -2}


@pytest.fixture
def polarity(tmp_path):
    entries = LEXICON | {"waste of money": -2}
    (tmp_path / "lexicon.tsv").write_text("".join(f"{k}\t{v}\n" for k, v in entries.items()))

    def rate(name, reviews, **options):
        options = {"relative": True} | options
        options = {f"{name}.{key}": value for key, value in options.items()}
        passages, _ = analyze(reviews, "regex", name, resources=tmp_path, options=options)
        return dict(zip(passages.texts, passages.polarity, strict=True))

    return rate


@pytest.mark.parametrize("name", ["lex", "lexweight"])
@pytest.mark.parametrize("graded", [False, True])
def test_formula(polarity, name, graded):
    rng, words = random.Random(1), [*LEXICON, "lid", "the", "not", "motor,"]
    texts = {
        entity: [" ".join([*rng.choices(words, k=rng.randint(1, 9)), entity]) for _ in range(size)]
        for entity, size in {"kettle": 30, "toaster": 3}.items()
    }

    def literal(text):
        total = 0
        for position, word in enumerate(re.findall(r"\w+", text), 1):
            score = LEXICON.get(word, 0)
            weight = score if graded else (score > 0) - (score < 0)
            total += weight / position if name == "lexweight" else weight
        return total

    expected = {
        text: literal(text) / max(abs(literal(other)) for other in own)
        for own in texts.values()
        for text in own
    }
    reviews = [{"entity": entity, "text": text} for entity in texts for text in texts[entity]]
    assert polarity(name, reviews, graded=graded) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["lex", "lexweight"])
def test_negation_is_ignored_unless_asked_for(polarity, name):
    assert polarity(name, ["It is not nice."]) == {"It is not nice.": 1}
    assert polarity(name, ["It is not nice."], negation=True) == {"It is not nice.": -1}


def test_a_phrase_counts_once_at_its_first_word(polarity):
    found = polarity("lexweight", ["Nice.", "A waste of money."])
    assert found == {"Nice.": 1, "A waste of money.": -0.5}


def test_words_that_cancel_out_leave_exactly_zero(polarity):
    text = "The nice noisy lid motor noisy"  # 1/2 - 1/3 - 1/6
    assert polarity("lexweight", [text]) == {text: 0}


def test_a_sum_becomes_the_chance_of_its_side(polarity):
    found = polarity("lex", ["Nice.", "Noisy and awful.", "The lid."], relative=False)
    expected = {"Nice.": expit(1.5), "Noisy and awful.": -expit(3), "The lid.": 0}
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("name", ["lex", "lexweight", "maxent"])
def test_a_score_does_not_depend_on_the_other_passages(name):
    def score(*others):
        passages, _ = analyze(["The lid is nice.", *others], "regex", name)
        return passages.polarity[passages.texts.index_of("The lid is nice.")]

    assert score() == score("Terrible, awful, useless and broken.") > 0.5


def test_no_hits(polarity):
    assert polarity("lex", ["The lid."]) == {"The lid.": 0}
