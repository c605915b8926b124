import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model

import cosum
from cosum.testing import SAMPLE, check_plugin

REVIEWS = ["Good lid.", "Bad lid, bad handle.", "Excellent handle.", "Terrible zip.", "Qwxz."]
WORDS = ["good", "bad", "excellent", "terrible", "lid", "handle"]
VECTORS = dict(zip(WORDS, np.random.default_rng(0).normal(size=(6, 8)).round(3), strict=True))


def write_vectors(path, vectors=VECTORS, format="word2vec"):
    known = KeyedVectors(8)
    known.add_vectors(list(vectors), np.array(list(vectors.values())))
    binary, header = format == "word2vec-binary", format != "glove"
    known.save_word2vec_format(str(path), binary=binary, write_header=header)
    return path


@pytest.fixture
def file(tmp_path):
    return write_vectors(tmp_path / "vectors.txt")


def analyze(name, reviews=REVIEWS, locale="en", **options):
    options = {f"{name}.{key}": value for key, value in options.items()}
    pipeline = cosum.Pipeline([name], locale=locale, options=options)
    [(found, frame)] = pipeline.by_language(pipeline.load(reviews)).items()
    passages, hooks = pipeline.analyze(frame, found)
    return cosum.Candidates(passages, np.arange(len(passages)), hooks)


def words_of(candidates):
    return [text.lower().replace(",", "").strip(".").split() for text in candidates.texts]


def vector(word):
    return VECTORS.get(word, np.zeros(8))


def assert_vectors(candidates, expected):
    assert np.allclose(candidates.similarity.vectors, cosum.unit_rows(expected), atol=1e-5)


@pytest.mark.parametrize("format", ["word2vec", "word2vec-binary", "glove"])
def test_a_passage_is_the_mean_of_its_words(format, tmp_path):
    file = write_vectors(tmp_path / "vectors", format=format)
    found = analyze("word2vec", file=file, format=format, centre=False)
    assert_vectors(found, [np.mean([*map(vector, words)], axis=0) for words in words_of(found)])


def test_centring_subtracts_the_mean_of_the_words_used(file):
    found = analyze("word2vec", file=file)
    known = [[VECTORS[word] for word in words if word in VECTORS] for words in words_of(found)]
    mean = np.mean([row for rows in known for row in rows], axis=0)
    assert_vectors(found, [sum((row - mean for row in rows), np.zeros(8)) for rows in known])


@pytest.mark.parametrize("remove", [False, True])
def test_sif_is_the_literal_formula(remove, file):
    found = analyze("sif", file=file, a=0.1, remove_component=remove)
    sentences = words_of(found)
    used = [word for words in sentences for word in words]
    weight = {word: 0.1 / (0.1 + used.count(word) / len(used)) for word in used}
    means = np.array([np.mean([weight[w] * vector(w) for w in s], axis=0) for s in sentences])
    first = np.linalg.svd(means)[2][0]
    assert_vectors(found, means - remove * np.outer(means @ first, first))


@pytest.mark.parametrize("power", [1, 2])
@pytest.mark.parametrize(
    ("name", "options", "positive", "negative"),
    [
        ("word2vec-seeds", {}, ["good"], ["bad"]),
        ("word2vec-seeds", {"positive": "lid, Good"}, ["lid", "good"], ["bad"]),
        ("word2vec-lexicon", {}, ["good", "excellent"], ["bad", "terrible"]),
    ],
)
def test_polarity_is_the_literal_formula(name, options, positive, negative, power, file):
    def pull(word, side):
        units = cosum.unit_rows([vector(word), *map(vector, side)])
        mean = np.mean(units[1:] @ units[0])
        return np.sign(mean) * abs(mean) ** power

    found = analyze(name, file=file, power=power, centre=False, **options)
    sums = np.array(
        [sum(pull(w, positive) - pull(w, negative) for w in s) for s in words_of(found)]
    )
    chances = 1 / (1 + np.exp(-2 * np.abs(sums) / np.abs(sums).mean()))
    assert np.allclose(found.polarity, np.sign(sums) * chances, atol=1e-5)
    found = analyze(name, file=file, power=power, centre=False, relative=True, **options)
    assert np.allclose(found.polarity, sums / np.abs(sums).max(), atol=1e-5)


def test_fasttext_gives_an_unseen_word_a_vector(tmp_path):
    model = FastText([WORDS], vector_size=8, min_count=1, bucket=100, workers=1)
    save_facebook_model(model, str(tmp_path / "model.bin"))
    found = analyze("word2vec", file=tmp_path / "model.bin", format="fasttext", centre=False)
    assert_vectors(found, [model.wv[words].mean(axis=0) for words in words_of(found)])


@pytest.mark.parametrize(("name", "guard"), [("word2vec", "centre"), ("sif", "remove_component")])
def test_near_one_cosines_are_prevented_or_reported(name, guard, tmp_path, capsys):
    rng = np.random.default_rng(1)
    vectors = {f"word{n}": 10 + rng.normal(size=8) for n in range(40)}
    file = write_vectors(tmp_path / "alike.txt", vectors)
    reviews = [" ".join(rng.choice(list(vectors), 4)) for _ in range(30)]
    rows = np.arange(30)
    assert np.median(analyze(name, reviews, file=file).similarity.between(None, rows)) < 0.3
    assert capsys.readouterr().err == ""
    unguarded = analyze(name, reviews, file=file, **{guard: False})
    assert np.median(unguarded.similarity.between(None, rows)) > 0.99
    assert "counts will be too high" in capsys.readouterr().err


def test_training_repeats_in_another_process():
    script = (
        "import cosum, cosum.testing as t; p = cosum.Pipeline(['word2vec-seeds'], locale='en');"
        "[(l, f)] = p.by_language(p.load(t.SAMPLE)).items();"
        "print(p.analyze(f, l)[0].polarity.tolist())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == str(analyze("word2vec-seeds", SAMPLE).polarity.tolist())


def test_seeds_come_from_the_locale():
    found = analyze("word2vec-seeds", ["Dobrý oběd.", "Špatný salát."], "cs")
    assert found.polarity[found.texts.index_of("Dobrý oběd.")] > 0
    assert found.polarity[found.texts.index_of("Špatný salát.")] < 0


def test_faults_name_their_cause(file, tmp_path):
    glove = write_vectors(tmp_path / "glove.txt", format="glove")
    with pytest.raises(cosum.ConfigError, match=r"glove\.txt in the format 'word2vec'"):
        analyze("word2vec", file=glove)
    with pytest.raises(cosum.ConfigError, match="none of the reviews' words"):
        analyze("sif", ["Dobrý oběd."], "cs", file=file)
    with pytest.raises(cosum.InputError, match="no word vector for 'bad' in these reviews"):
        analyze("word2vec-seeds", ["Good lid."])


def test_it_conforms_with_a_file(file):
    check_plugin("sif", options={"sif.file": file})
