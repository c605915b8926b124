"""The command, the function and the two plugins."""

import json
import random
from itertools import pairwise

import pytest

import cosum
from cosum.cli.main import run
from tests.support import EXAMPLES, analyze

THEMES = {
    "en": ["rain snow winter frost cloud wind", "train bus station tram ticket railway"],
    "cs": ["déšť sníh zima mráz oblak vítr", "vlak autobus nádraží tramvaj jízdenka metro"],
    "de": ["Regen Schnee Winter Frost Wolke Wind", "Zug Bus Bahnhof Gleis Fahrkarte Tunnel"],
    "es": ["lluvia nieve invierno hielo nube viento", "tren autobús estación vía billete metro"],
    "fr": ["pluie neige hiver gel nuage vent", "train bus gare tramway billet métro"],
    "ru": ["дождь снег зима мороз облако ветер", "поезд автобус вокзал трамвай билет метро"],
    "zh": ["下雨 气温 冬天 霜冻 云层 台风", "火车 公交 车站 电车 车票 地铁"],
}
TWO = {"topics.clusters": 2}


def collection(code="en", size=12):
    rng, records = random.Random(0), []
    for number in range(size):
        first, second = (theme.split() for theme in rng.sample(THEMES[code], 2))
        plan = [first] * rng.randint(3, 5) + [second] * 4
        text = "\n\n".join(" ".join(rng.choices(words, k=25)) + " 🙂" for words in plan)
        records.append({"id": f"d{number}", "text": text, "boundaries": [len(plan) - 4]})
    return records


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("code", THEMES)
def test_planted_sections_are_found_in_every_locale(code, literal):
    result = cosum.segment(collection(code), locale=code, literal=literal, options=TWO)
    assert (result.evaluation["cosum"].f, result.evaluation["cosum"].pk) == (1, 0)
    assert result.evaluation["no cuts"].pk > 0.2
    themes = [set(theme.lower().split()) for theme in THEMES[code]]
    assert [sum(set(s.words) <= theme for s in result.subtopics) for theme in themes] == [1, 1]


def test_the_default_does_not_cut_at_a_passing_remark():
    records = collection()
    rain, train = THEMES["en"]
    records.append({"id": "x", "text": "\n\n".join([rain, rain, "bus", rain, train, train])})
    for literal, segments in [(False, 2), (True, 4)]:
        options = TWO | {"topics.even": 0}
        result = cosum.segment(records, locale="en", literal=literal, options=options)
        assert len(result.documents[-1].segments) == segments


@pytest.mark.parametrize("name", ["lines.jsonl", "array.json"])
def test_the_command_writes_offsets_and_scores(tmp_path, name, capsys):
    records, path = collection("ru"), tmp_path / name
    lines = "\n".join(map(json.dumps, records))
    path.write_text(lines if name == "lines.jsonl" else json.dumps(records, indent=1))
    arguments = ["segment", str(path), "--locale", "ru", "--set", "topics.clusters=2"]
    assert run([*arguments, "--format", "json", "--texttiling"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["evaluation"]["cosum"]["windowdiff"] == 0
    assert result["evaluation"]["texttiling"]["documents"] == 12
    for record, document in zip(records, result["documents"], strict=True):
        parts = [record["text"][s["start"] : s["end"]] for s in document["segments"]]
        assert (document["id"], "\n\n".join(parts)) == (record["id"], record["text"])
    assert run(arguments) == 0
    assert (text := capsys.readouterr().out).startswith("Subtopics")
    assert "Document d11" in text
    assert "WindowDiff" in text


def test_texttiling_cuts_other_scripts_as_it_cuts_english():
    scores = [
        cosum.segment(collection(code), locale=code, texttiling=True).evaluation["texttiling"]
        for code in ("en", "ru")
    ]
    assert scores[0] == scores[1]
    assert scores[0].recall > 0


def test_a_text_file_is_one_document(tmp_path):
    (path := tmp_path / "town.txt").write_text(collection()[0]["text"])
    [document] = cosum.segment(path, locale="en", options=TWO).documents
    assert (document.id, len(document.segments)) == ("town.txt", 2)


@pytest.mark.parametrize("boundaries", [[99], [-1], ["2"], "2", [1.5]])
def test_bad_boundaries_are_refused(boundaries):
    with pytest.raises(cosum.InputError, match="paragraph numbers from 0 to"):
        cosum.segment([collection()[0] | {"boundaries": boundaries}], locale="en")


def test_asking_for_scores_needs_references():
    with pytest.raises(cosum.InputError, match="nothing to score"):
        cosum.segment(["Rain.\n\nTrains."], locale="en", texttiling=True)


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("block", ["auto", "paragraph", "run"])
@pytest.mark.parametrize(
    "texts", [["!!!"], ["The."], ["Lid"], ["lid lid. lid."] * 9, ["12", "<br>", "Great lid. Bad."]]
)
def test_tiny_inputs(texts, block, literal):
    options = {"topics.block": block, "topics.literal": literal}
    documents = cosum.segment(texts, locale="en", options=options).documents
    assert len(documents) == len(texts)
    assert all(a.end <= b.start for d in documents for a, b in pairwise(d.segments))
    options |= {"term-clusters.literal": literal}
    result = cosum.summarize(
        texts, plugins=["topics", "term-clusters"], options=options, locale="en"
    )
    assert result.frame.height == 1


def test_summaries_never_join_praise_to_a_complaint():
    passages, _ = analyze(["The lid is great. The lid is terrible."], "topics")
    assert passages.texts.to_list() == ["The lid is great.", "The lid is terrible."]


def test_summaries_join_sentences_up_to_a_length():
    passages, _ = analyze(["The lid is very good. " * 20], "topics")
    assert passages.words.tolist() == [40, 40, 20]


def test_aspects_are_named_by_each_products_own_words():
    said = {
        "phone": ["The battery and the charger are great.", "The speakers have a great volume."],
        "torch": ["The charger is bad."],
    }
    reviews = [{"product": p, "text": text} for p in said for text in said[p] * 3]
    options = {"clusters": 2, "even": 0, "diagonal": True}
    options = {f"term-clusters.{name}": value for name, value in options.items()}
    passages, _ = analyze(reviews, "term-clusters", options=options)
    aspects = passages.aspects
    assert set(aspects.names) == {"battery, charger", "speakers, volume", "charger"}
    for text, column in zip(passages.texts, aspects.members.argmax(axis=1), strict=True):
        assert aspects.names[column].split(",")[0] in text


def test_both_plugins_summarize_czech():
    result = cosum.summarize(EXAMPLES / "recenze.csv", plugins=["topics", "term-clusters"])
    sections = result.frame["sections"].explode(empty_as_null=False).struct.unnest()
    assert sections["aspect"].str.contains("snídaně").any()


def test_references_must_not_share_an_id():
    records = [
        {"id": "a", "text": f"Rain {n}.\n\nBus.\n\nSnow.", "boundaries": [n]} for n in (1, 2)
    ]
    with pytest.raises(cosum.InputError, match="have the id 'a'"):
        cosum.segment(records, locale="en")
