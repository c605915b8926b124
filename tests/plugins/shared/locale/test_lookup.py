import json

import pytest

import cosum
from tests.support import run_cosum


@pytest.mark.parametrize("code", ["cs", "CS", "cs_CZ", "cs-cz", "cs_CZ.UTF-8"])
def test_codes_as_people_write_them(code):
    assert cosum.find_locale(code).code == "cs"


def test_an_unknown_language_says_how_to_add_it():
    with pytest.raises(cosum.ConfigError, match=r"'pt-BR'.*--resources DIR"):
        cosum.find_locale("pt-BR")


@pytest.mark.parametrize("place", [".", "en"])
@pytest.mark.parametrize("locale", [None, "en"])
def test_one_file_overrides_and_shows_in_the_signature(tmp_path, place, locale):
    (tmp_path / place).mkdir(exist_ok=True)
    (tmp_path / place / "lexicon.tsv").write_text("full of blarn\t-2\n")
    reviews = ["The lid is full of blarn."]
    own = cosum.summarize(reviews, resources=tmp_path, locale=locale)
    assert [point.text for point in own.entities[0].complaints] == reviews
    assert f"locale:en#{cosum.find_locale('en').digest}" not in own.signature


def test_a_bad_lexicon_line_is_shown(tmp_path):
    (tmp_path / "lexicon.tsv").write_text("good\tvery\n")
    with pytest.raises(cosum.ConfigError, match=r"lexicon\.tsv: 'good\tvery'"):
        cosum.summarize(["It is good."], resources=tmp_path, locale="en")


def test_a_folder_without_locale_files_is_refused(tmp_path):
    with pytest.raises(cosum.ConfigError, match="no locale files"):
        cosum.summarize(["It is good."], resources=tmp_path)


def test_a_distribution_adds_a_language(install):
    files = {
        "esperanto/eo/lexicon.tsv": "bona\t2\nmalbona\t-2",
        "esperanto/eo/stopwords.txt": "la\nestas\ntre\nkaj",
    }
    install("esperanto", "[cosum.locales]\neo = esperanto", files)
    run = run_cosum(
        "--format", "json", input="La ĉambro estas tre bona.\nLa lito estas tre malbona.\n"
    )
    [entity] = json.loads(run.stdout)["entities"]
    assert entity["locale"] == "eo"
    assert [section["points"][0]["review"] for section in entity["sections"]] == ["1", "2"]
