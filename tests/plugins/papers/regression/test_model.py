"""The regressors, their file, and training from the command line."""

import json
import pickle
import random

import numpy as np
import pytest
from click.testing import CliRunner

import cosum
from cosum.testing import check_plugin
from cosum_plugins.commands.train import train
from cosum_plugins.evaluation.regression import make_examples
from cosum_plugins.papers.regression.features import Features
from cosum_plugins.papers.regression.model import SHIPPED, Elm, fit, load_model
from tests.support import EXAMPLES, analyze

WORDS = [a + b + c for a in "bdfgz" for b in "aou" for c in "kpvx"]


def documents(count, seed):
    """Each is summed up by its longest sentence, which is never the first."""
    draw = random.Random(seed)
    for number in range(count):
        sizes = [4, *draw.sample([3, 4, 5, 6, 14], 5)]
        sentences = [" ".join(draw.sample(WORDS, size)).capitalize() + "." for size in sizes]
        entity = {"entity": f"d{number}"}
        yield entity | {"text": " ".join(sentences)}, entity | {"text": max(sentences, key=len)}


def run_training(folder, pairs, *flags):
    paths = [folder / "documents.jsonl", folder / "references.jsonl"]
    for path, records in zip(paths, zip(*pairs, strict=True), strict=True):
        path.write_text("\n".join(map(json.dumps, records)))
    arguments = ["regression", *paths, "-o", folder / "model.json", "--locale", "en", *flags]
    return CliRunner().invoke(train, [*map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("ridge", [0, 2])
def test_regressors_solve_the_normal_equations(ridge, tmp_path):
    draw = np.random.default_rng(0)
    table, targets = draw.normal(3, 2, (200, 9)), draw.random(200)
    (tmp_path / "m").write_bytes(fit(Features(), table, targets, Elm(12, ridge)).to_json())
    model = load_model(tmp_path / "m")
    x = np.column_stack([table, np.ones(200)])
    expected = x @ np.linalg.inv(x.T @ x) @ x.T @ targets
    np.testing.assert_allclose(model.predict(table, "linear"), expected, atol=1e-7)
    z = (table - table.mean(axis=0)) / table.std(axis=0)
    h = 1 / (1 + np.exp(-(z @ model.hidden[:-1] + model.hidden[-1])))
    expected = h @ np.linalg.inv(h.T @ h + ridge * np.eye(12)) @ h.T @ targets
    np.testing.assert_allclose(model.predict(table, "elm"), expected, atol=1e-7)


def test_the_target_is_pooled_rouge_2_precision():
    pipeline = cosum.Pipeline(preset="regression", locale="en")
    records = [{"entity": e, "text": "The red foxes ran. Nothing else."} for e in "abc"]
    references = {(e, "general"): ["A red fox ran.", "The red hen."] for e in "ab"}
    examples = make_examples(pipeline, pipeline.load(records), references, Features())
    assert [example.targets.tolist() for example in examples] == [[3 / 6, 0]] * 2


@pytest.mark.parametrize("regressor", ["linear", "elm"])
def test_a_trained_model_finds_the_rule_in_new_documents(regressor, tmp_path):
    flags = ("--sentences", 1, "--entropy", "absolute", "--relevance", "symmetric")
    report = run_training(tmp_path, documents(40, 0), *flags).stdout
    recall = {line.split()[0]: float(line.split()[3]) for line in report.splitlines()[3:]}
    assert recall[regressor] > 90 and max(recall["lead"], recall["random"]) < 50
    assert load_model(tmp_path / "model.json").features == Features("absolute", "symmetric")
    new, references = zip(*documents(5, 1), strict=True)
    options = {"regression.model": tmp_path / "model.json", "regression.regressor": regressor}
    result = cosum.summarize([*new], preset="regression", options=options, locale="en", sentences=1)
    assert cosum.evaluate(result, references, locale="en").f("rouge-2") == 1


def test_training_refuses_what_it_cannot_learn_from(tmp_path):
    with pytest.raises(cosum.InputError, match="at least 2 entities"):
        run_training(tmp_path, [(d, r | {"entity": "other"}) for d, r in documents(3, 0)])
    with pytest.raises(cosum.InputError, match="nothing to learn"):
        run_training(tmp_path, [(d, r | {"text": "Unrelated."}) for d, r in documents(3, 0)])
    assert not (tmp_path / "model.json").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"kind": "other"}, "not a model"),
        ({"linear": [1, 2]}, "not a model"),
        ({"mean": [None] * 9}, "not a model"),
        ({"deviation": [0] * 9}, "not a model"),
        ({"features": {"colour": 1}}, "not a model"),
    ],
)
def test_a_bad_model_is_named(change, message, tmp_path):
    (tmp_path / "m").write_text(json.dumps(json.loads(SHIPPED.read_text()) | change))
    with pytest.raises(cosum.ConfigError, match=message):
        load_model(tmp_path / "m")


def test_the_model_travels_without_its_file(tmp_path):
    (path := tmp_path / "m").write_bytes(SHIPPED.read_bytes())
    options = {"regression.model": path}
    passages, hooks = analyze(EXAMPLES / "reviews.csv", preset="regression", options=options)
    path.unlink()
    candidates = cosum.Candidates(passages, np.arange(20), pickle.loads(pickle.dumps(hooks)))
    scores = candidates.importance.scores([])
    assert (scores.min(), scores.max()) == (0, 1)


@pytest.mark.parametrize("regressor", ["linear", "elm"])
def test_conforms(regressor):
    check_plugin("importance:regression", options={"regression.regressor": regressor})
