import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cosum
from cosum_plugins.shared.text.keys import KeyIndex, keys_of
from cosum_plugins.shared.text.opinions import Opinions
from cosum_plugins.shared.text.phrases import Phrases
from cosum_plugins.shared.text.stemming import stem
from cosum_plugins.shared.text.words import Words

PHRASE = st.lists(st.sampled_from(["red", "box", "lid"]), min_size=1, max_size=4)


def words(texts, code="en"):
    return Words.of_texts(pl.Series(texts, dtype=pl.String), cosum.find_locale(code))


def test_keys_never_change_as_stored_models_depend_on_them():
    assert keys_of(["lid"]).tolist() == [16706356244341732383]


@given(st.sets(st.integers(0, 500)), st.lists(st.integers(0, 500)))
def test_the_index_finds_what_a_list_finds(known, asked):
    table = np.sort(keys_of(map(str, known)))
    expected = [
        table.tolist().index(key) if key in table else -1 for key in keys_of(map(str, asked))
    ]
    assert KeyIndex(table).find(keys_of(map(str, asked))).tolist() == expected


@given(
    st.lists(PHRASE, max_size=5),
    st.lists(st.lists(st.sampled_from(["red", "box", "lid", "tap"]), max_size=8), max_size=3),
)
def test_phrases_match_as_a_literal_scan_does(entries, texts):
    expected, offset = [], 0
    for text in texts:
        reach = 0
        for start in range(len(text)):
            fitting = [entry for entry in entries if text[start : start + len(entry)] == entry]
            if fitting:
                longest = max(fitting, key=len)
                if start >= reach:
                    expected.append(
                        (offset + start, offset + start + len(longest), entries.index(longest))
                    )
                reach = max(reach, start + len(longest))
        offset += len(text)
    phrases = Phrases([" ".join(entry) for entry in entries], cosum.find_locale("en"))
    assert (
        list(zip(*phrases.match(words([" ".join(text) for text in texts])), strict=True))
        == expected
    )


@pytest.mark.parametrize(
    ("code", "text", "signs"),
    [
        ("en", "not good, but the cake was good", [-1, 1]),
        ("en", "It isn’t comfortable", [-1]),
        ("en", "It isnt comfortable", [-1]),
        ("en", "nothing in my size :(", [-1]),
        ("cs", "obsluha nebyla prijemna", [-1]),
        ("cs", "nepříjemná obsluha", [-1]),
        ("de", "Bequem ist das Bett nicht", [-1]),
        ("fr", "Ce n'est pas confortable", [-1]),
        ("es", "No es cómodo", [-1]),
        ("ru", "совсем не удобный", [-1]),
        ("zh", "不好吃", [-1]),
    ],
)
def test_negation(code, text, signs):
    signed = Opinions(words([text], code)).signed
    assert np.sign(signed[signed != 0]).tolist() == signs


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", ["battery", "batteries"]),
        ("cs", ["příjemná", "prijemna", "příjemného", "prijemnych"]),
        ("cs", ["funguje", "fungovalo", "fungují"]),
        ("de", ["größe", "groesse"]),
        ("ru", ["дешёвый", "дешевая"]),
    ],
)
def test_forms_of_a_word_share_a_stem(code, forms):
    assert stem(pl.Series(forms), cosum.find_locale(code)).n_unique() == 1


@pytest.mark.parametrize(("code", "pair"), [("ru", ["мой", "мои"]), ("es", ["año", "ano"])])
def test_folding_keeps_letters_that_tell_words_apart(code, pair):
    assert cosum.find_locale(code).fold(pl.Series(pair)).to_list() == pair


def test_folding_takes_a_series_made_of_no_words():
    assert cosum.find_locale("en").fold(pl.Series([])).to_list() == []
