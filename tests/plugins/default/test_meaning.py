"""The model of meaning: its arithmetic, its spelling and its file."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.default.meaning import network
from cosum_plugins.default.meaning.model import MEANING_FILE, load_meaning
from cosum_plugins.default.meaning.word_pieces import WordPieces
from tests.support import ROOT

CODES = ["cs", "de", "en", "es", "fr", "ru", "zh"]


def literal(net, words):
    states = []
    for place in range(len(words)):
        state = np.zeros(4)
        for matrix, offset in zip(net.window, network.WINDOW, strict=True):
            if 0 <= place + offset < len(words):
                part = words[place + offset] @ matrix + net.window_bias * (offset == 0)
                state += (part * network.PART_STEPS).round() / network.PART_STEPS
        states.append(np.maximum(state, 0))
    heed, stress = ([np.exp(state @ column) for state in states] for column in net.attention.T)
    heeded = sum((h * s / sum(heed) for h, s in zip(heed, states, strict=True)), np.zeros(4))
    stressed = (s * word / np.linalg.norm(stress) for s, word in zip(stress, words, strict=True))
    summed = sum(stressed, np.zeros(3))
    hidden = np.maximum(np.append(summed, heeded) @ net.hidden + net.hidden_bias, 0)
    return summed + np.append(heeded, hidden) @ net.output + net.output_bias


@given(st.lists(st.lists(st.integers(0, 5), max_size=6), min_size=1, max_size=8))
def test_the_network_is_the_literal_one(texts):
    random = np.random.default_rng(0)
    shapes = [(6, 3), (4, 3, 4), 4, (4, 2), (7, 5), 5, (9, 3), 3]
    rows, *weights = (random.uniform(-1, 1, shape).astype(np.float32) for shape in shapes)
    net = network.Network(*weights)
    ids = np.array([word for text in texts for word in text], dtype=np.int64)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "CHUNK", 3)
        outputs = np.vstack([*net(rows, ids, np.cumsum([0, *map(len, texts)]))])
    assert outputs == pytest.approx(np.array([literal(net, rows[t]) for t in texts]), abs=1e-4)


def test_a_word_is_spelled_in_the_longest_pieces():
    pieces = ["▁le", "▁leak", "ing", "in", "g", "leak"]
    spelled = [[pieces[n] for n in WordPieces(pieces).spell(w)] for w in ("leaking", "xleak", "é")]
    assert spelled == [["▁leak", "ing"], ["leak"], []]


def test_the_shipped_models_fit_their_allowance():
    paths = list(ROOT.glob(f"plugins/cosum_plugins/locales/*/{MEANING_FILE}"))
    assert sorted(path.parent.name for path in paths) == CODES
    assert sum(path.stat().st_size for path in paths) <= 25_000_000


def test_a_saved_model_reads_the_same(tmp_path):
    english = cosum.find_locale("en")
    with (tmp_path / MEANING_FILE).open("wb") as stream:
        load_meaning(english).save(stream)
    tokens = english.tokenize(pl.Series(["The lid leaks.", "Love it"]))
    saved, shipped = (
        load_meaning(x).read(tokens) for x in (cosum.find_locale("en", tmp_path), english)
    )
    assert all(map(np.array_equal, saved, shipped))


def test_a_model_in_resources_takes_effect(tmp_path):
    meaning = load_meaning(cosum.find_locale("en"))
    bias = meaning.network.output_bias.copy()
    bias[-2] = 1000  # every passage is a request
    with (tmp_path / MEANING_FILE).open("wb") as stream:
        replace(meaning, network=replace(meaning.network, output_bias=bias)).save(stream)
    results = [cosum.summarize(["The lid leaks."], resources=r) for r in (None, tmp_path)]
    assert [result.entities[0].complaints[0].request for result in results] == [False, True]


def later_version():
    np.savez(stream := BytesIO(), version=3)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "message"), [(b"text", "not a model of meaning"), (later_version(), "version 3")]
)
def test_another_file_is_refused(tmp_path, content, message):
    (tmp_path / MEANING_FILE).write_bytes(content)
    with pytest.raises(cosum.ConfigError, match=message):
        cosum.summarize(["The lid leaks."], locale="en", resources=tmp_path)
