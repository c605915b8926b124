import polars as pl
import pytest
import simplemma

from cosum import ConfigError, find_locale
from cosum_plugins.thesis.lemmas import Lemmas


def terms(words, code, resources=None, **options):
    vocabulary = pl.Series(words.split(), dtype=pl.String)
    return Lemmas(**options).cosum_terms(vocabulary, find_locale(code, resources)).to_list()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "batteries broke leaking knives cafés"),
        ("cs", "herci filmů příjemná číšníkovi fungovala nechal nebe nemoci nejkrásnější"),
    ],
)
def test_a_term_is_the_folded_lemma(code, words):
    lemmas = pl.Series([simplemma.lemmatize(word, code) for word in words.split()])
    assert terms(words, code, stopwords=True) == find_locale(code).fold(lemmas).to_list()


@pytest.mark.parametrize(
    ("words", "term"),
    [
        ("příjemná prijemna prijemná příjemného", "prijemny"),
        ("nepříjemná neprijemna nejnepříjemnější", "neprijemny"),
        ("nefunguje nefungovala", "nefungovat"),
        ("nedoporučuje nedoporucuje", "nedoporucovat"),
        ("nejasný nejasnou", "nejasny"),
        ("nejjasnější", "jasny"),
        ("nesmysly nesmysl", "nesmysl"),
    ],
)
def test_czech_keeps_negation_and_needs_no_accents(words, term):
    assert set(terms(words, "cs")) == {term}


def test_stop_words_go_and_negators_stay_whole():
    assert terms("the were isn't isn’t lids", "en") == [None, None, "isnt", "isnt", "lid"]
    assert terms("the were", "en", stopwords=True) == ["the", "be"]


def test_without_a_lemma_the_term_is_the_folded_word():
    assert terms("žblebťák 42", "cs") == ["zblebtak", "42"]
    assert terms("服务 ＡＢ", "zh") == ["服务", "ab"]


@pytest.mark.parametrize("code", ["en", "cs"])
def test_no_words(code):
    assert terms("", code) == []


def test_an_unknown_lemmatizer_is_named(tmp_path):
    (tmp_path / "locale.toml").write_text('lemmatizer = "klingon"')
    with pytest.raises(ConfigError, match="klingon"):
        terms("lids", "en", tmp_path)
