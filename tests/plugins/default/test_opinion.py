import numpy as np
import pytest

import cosum
from cosum_plugins.default.sides import LEAST_CHANCE, side_features
from tests.support import analyze


def test_the_features_of_a_side_are_the_literal_ones():
    reviews = [("a", "Good. Bad. Fine.", None), ("a", "Nice. Poor.", 1), ("b", "Great.", 4)]
    passages = analyze([dict(zip(("product", "text", "stars"), r, strict=True)) for r in reviews])[
        0
    ]
    first, second = np.random.default_rng(0).dirichlet([1, 1, 1], (2, len(passages)))
    verdicts = [(a[2] - a[0] + b[2] - b[0]) / 2 for a, b in zip(first, second, strict=True)]

    def others(group, row):
        found = [v for n, v in enumerate(verdicts) if group[n] == group[row] and n != row]
        return sum(found) / (len(found) + 2)

    expected = []
    for row, rating in enumerate(passages.frame["rating"]):
        logs = (np.log(first[row] + LEAST_CHANCE) + np.log(second[row] + LEAST_CHANCE)) / 2
        stars = ((rating or 3) - 3) / 2
        review = 0 if rating else others(passages.review, row)
        context = [max(stars, 0), min(stars, 0), not rating, review, others(passages.entity, row)]
        expected.append([*logs, 1, *context])
    assert side_features(passages, first, second) == pytest.approx(np.array(expected))


def test_stars_tip_a_doubtful_passage_but_not_a_plain_one():
    def polarity(text, stars):
        return analyze([{"text": text, "stars": stars}])[0].polarity[0]

    assert polarity("The strap is thin.", 1) < polarity("The strap is thin.", 5)
    assert polarity("The zip is terrible.", 5) < 0 < polarity("The colour is gorgeous.", 1)


def test_a_plain_fact_is_neither():
    assert analyze(["I bought it in March for my sister."])[0].polarity.tolist() == [0]


def test_a_users_lexicon_entry_outweighs_the_model_of_meaning(tmp_path):
    shipped = cosum.find_locale("en").text("lexicon.tsv")
    (tmp_path / "lexicon.tsv").write_text(f"{shipped}\nbussin\t2\n", "utf-8")
    results = [
        cosum.summarize(["The sauce is bussin."], locale="en", resources=r)
        for r in (None, tmp_path)
    ]
    assert [len(result.entities[0].praise) for result in results] == [0, 1]


@pytest.mark.parametrize("stars", [None, 5])
def test_gibberish_has_no_side(stars):
    reviews = [{"text": text, "stars": stars} for text in ("Hhhjj", "Qwpzk vbnm", "The lid leaks.")]
    passages = analyze(reviews, locale="en")[0]
    assert passages.texts.filter(passages.polarity != 0).to_list() == ["The lid leaks."]


def test_five_stars_do_not_make_praise_of_a_complaint():
    texts = ["Very nice app."] * 50 + ["My account got banned", "login code not coming"]
    passages = analyze([{"text": text, "stars": 5} for text in texts], locale="en")[0]
    assert set(passages.texts.filter(passages.polarity > 0)) == {"Very nice app."}
