import hashlib
import os
import subprocess
import sys

import numpy as np
import pytest

import cosum
from cosum.testing import check_plugin
from cosum_embeddings.encoder import Encoder, load_encoder
from cosum_embeddings.model import DEFAULT_MODEL, fetch
from cosum_embeddings.similarity import PRIOR_PASSAGES

# Some tests import the runtime themselves.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

FILES = ("tokenizer.json", "onnx/model.onnx")
LEAKS = ["The lid leaks badly.", "The terrible lid drips everywhere.", "The delivery was awful."]


@pytest.fixture(scope="module")
def files():
    try:
        return {name: fetch(DEFAULT_MODEL, name) for name in FILES}
    except cosum.ConfigError as error:
        pytest.skip(str(error))


@pytest.fixture
def folder(files, tmp_path):
    (tmp_path / "onnx").mkdir()
    for name, path in files.items():
        (tmp_path / name).symlink_to(path)
    return tmp_path


def summarize(reviews, locale="en", **options):
    options = {f"embeddings.{key}": value for key, value in options.items()}
    return cosum.summarize(reviews, plugins=["embeddings"], locale=locale, options=options)


def test_it_conforms(files):
    check_plugin("embeddings")


def test_the_signature_has_the_models_revision_and_the_runtime(files, folder):
    signature = summarize(LEAKS).signature
    assert f"revision={files['tokenizer.json'].parent.name[:10]})" in signature
    assert "onnxruntime " in signature and "tokenizers " in signature
    digest = hashlib.sha256(files[FILES[1]].read_bytes()).hexdigest()
    assert f"revision={digest[:10]})" in summarize(LEAKS, model=folder, languages="en").signature


def test_telemetry_is_off_before_the_runtime_loads(files, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = """if True:
        import os, sys, cosum

        def watch(event, arguments):
            if event == "import" and arguments[0] == "onnxruntime":
                print(os.environ["ORT_DISABLE_TELEMETRY"])

        sys.addaudithook(watch)
        cosum.summarize(["The lid leaks."], plugins=["embeddings"], locale="en")
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_other_words_for_one_complaint_are_counted_together(files):
    first = summarize(LEAKS).entities[0].complaints[0]
    assert {span.review for span in first.evidence} == {"1", "2"}


@pytest.mark.parametrize("pooling", ["mean", "cls"])
def test_vectors_are_those_of_one_padded_run(pooling, files):
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    texts = [*LEAKS, "The cap leaks badly.", "long " * 600]
    encodings = Tokenizer.from_file(str(files[FILES[0]])).compile().encode_batch(texts)
    ids = np.array([encoding.ids for encoding in encodings])
    mask = np.array([encoding.attention_mask for encoding in encodings])
    inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
    states = InferenceSession(files[FILES[1]]).run(None, inputs)[0]
    pooled = (states * mask[..., None]).sum(axis=1) if pooling == "mean" else states[:, 0]
    vectors = load_encoder(DEFAULT_MODEL, FILES[1], pooling).encode(texts)
    assert np.allclose(vectors, cosum.unit_rows(pooled), atol=1e-5)


@pytest.mark.parametrize("centre", [0, 0.6])
def test_cosines_are_taken_after_a_share_of_each_sides_mean(centre, files):
    pipeline = cosum.Pipeline(["embeddings"], locale="en", options={"embeddings.centre": centre})
    reviews = pipeline.load([*LEAKS, "Great handle.", "I love the colour."])
    [(locale, frame)] = pipeline.by_language(reviews).items()
    passages, hooks = pipeline.analyze(frame, locale)
    rows, sides = np.arange(len(passages)), np.sign(passages.polarity)
    similarity = cosum.Candidates(passages, rows, hooks).similarity
    whole = similarity.vectors
    topics = [whole[sides == s].sum(axis=0) / (sum(sides == s) + PRIOR_PASSAGES) for s in sides]
    expected = cosum.unit_rows(whole - centre * np.array(topics))
    assert np.allclose(similarity.between(None, rows), expected @ expected.T, atol=1e-5)


def test_only_what_is_compared_is_encoded_and_only_once(files, monkeypatch):
    seen, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda e, texts: seen.extend(texts) or encode(e, texts))
    texts = [*LEAKS, "I bought it on Monday."]
    summarize([{"entity": name, "text": text} for name in "ab" for text in texts], prefix="query:")
    assert sorted(seen) == sorted(f"query: {text}" for text in LEAKS)


def test_the_default_model_refuses_another_language():
    with pytest.raises(cosum.ConfigError, match="is for en, but there are reviews in Czech"):
        summarize(["Výborné jídlo."], "cs")


def test_a_folder_is_judged_by_its_card(folder, capsys):
    assert summarize(["Výborné jídlo."], "cs", model=folder).entities[0].praise
    assert "does not say whether it knows Czech" in capsys.readouterr().err
    (folder / "README.md").write_text("---\nlanguage:\n- en\n- de\n---\n")
    with pytest.raises(cosum.ConfigError, match="is for de, en, but"):
        summarize(["Výborné jídlo."], "cs", model=folder)
    assert summarize(["Výborné jídlo."], "cs", model=folder, languages="any").entities[0].praise
    assert capsys.readouterr().err == ""


def test_a_bad_folder_names_its_fault(tmp_path):
    with pytest.raises(cosum.ConfigError, match=r"has no tokenizer\.json"):
        summarize(LEAKS, model=tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("cut off")
    with pytest.raises(cosum.ConfigError, match="cannot be loaded"):
        summarize(LEAKS, model=tmp_path, weights="model.onnx")


def test_a_model_that_cannot_be_fetched_is_one_clear_message(tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", "cosum", "--plugin", "embeddings", "--locale", "en"],
        input="\n".join(LEAKS),
        env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 1
    assert "cannot be fetched from Hugging Face" in run.stderr
    assert "embeddings.model=FOLDER" in run.stderr
    assert "Traceback" not in run.stderr
