import json
import os

import pytest

import cosum
from cosum.cli.main import run
from tests.support import EXAMPLES, run_cosum

REVIEWS, REFERENCES = EXAMPLES / "reviews.csv", EXAMPLES / "references.jsonl"


def records(*texts, section="general"):
    return [{"entity": i, "section": section, "text": text} for i, text in enumerate(texts)]


def test_the_command_scores_cosums_json_as_python_scores_its_result():
    result = cosum.summarize(REVIEWS)
    arguments = ("evaluate", "-", REFERENCES, "--format", "json")
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = run_cosum(*arguments, input=result.render("json").decode(), env=environment)
    printed = json.loads(done.stdout)
    assert printed == cosum.evaluate(result, REFERENCES).to_dict()
    assert list(printed["sections"]["negative"]["rouge-2"]) == ["recall", "precision", "f"]
    assert 0 < printed["sections"]["positive"]["rouge-1"]["f"] < 1
    assert "references:pooled" in printed["signature"]
    assert "numpy" in done.stderr
    assert "nltk" not in done.stderr


def test_sections_are_named_by_aspect_then_side():
    def section(polarity, aspect, text):
        return {"polarity": polarity, "aspect": aspect, "points": [{"text": text}]}

    sections = [section("any", None, "Fine."), section("positive", "lid", "Tight.")]
    sections.append(section("negative", "lid", "Ugly."))
    summary = {"schema": 1, "entities": [{"entity": "0", "sections": sections}]}
    references = records("fine") + records("tight ugly", section="lid")
    assert cosum.evaluate(summary, references, locale="en").f("rouge-1") == 1


def test_a_missing_summary_scores_zero_and_is_noted():
    result = cosum.evaluate(records("the lid leaks"), records("the lid leaks", "it is loud"))
    assert result.f("rouge-1") == 0.5
    assert result.notes == ["No summary, so scored 0: '1' (general)."]


def test_intervals_match_the_normal_approximation_whatever_the_order():
    summaries, references = records(*["good", "bad"] * 50), records(*["good"] * 100)
    result = cosum.evaluate(summaries, references, locale="en")
    low, high = result.intervals["general"]["rouge-1"]
    assert (low.f, high.f) == pytest.approx((0.5 - 0.098, 0.5 + 0.098), abs=0.02)
    assert cosum.evaluate(summaries, references[::-1], locale="en").intervals == result.intervals


@pytest.mark.parametrize(
    ("content", "flags", "message"),
    [
        (b"text\nGood.", [], "not JSON"),
        (b"\xff\xfe", [], "not UTF-8"),
        (b"", [], "No summary has a reference"),
        (b'{"entity": "x"}', [], "record 1"),
        (b'{"entity": "x", "text": "a"}\n' * 2, [], "2 summaries"),
        (b'{"schema": 9, "entities": []}', [], "schema 9"),
        (b'{"entities": [1]}', [], "not a summary"),
        (b"", ["--measures", "w"], "Unknown measure"),
        (b"", ["--beta", "nan"], "--beta"),
        (b"", ["--stem", "--lemmas"], "not both"),
        (b"", ["--format", "xlsx"], "text or json"),
        (b"", ["--preset", "thesis"], "only with --grid"),
        (b"", ["--grid", "importance"], "list of values"),
        (b"", ["--grid", "importnace=topic"], "Did you mean 'importance'"),
    ],
)
def test_faults_are_one_message(tmp_path, capsys, content, flags, message):
    (tmp_path / "summaries").write_bytes(content)
    assert run(["evaluate", str(tmp_path / "summaries"), str(REFERENCES), *flags]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("preset", ["default", "thesis", "thesis-split"])
def test_a_grid_scores_as_separate_runs_do(preset):
    grid = {"weighting": ["tf", "tfidf"], "polarity": ["lex", "maxent"]}
    grid["importance"] = ["topic", "subtractlength"]
    base = {"preset": preset, "words": 25, "locale": "en"}
    ranking = cosum.evaluate_grid(REVIEWS, REFERENCES, grid, plugins=["stems"], **base)
    figures = [found.evaluation.f("rouge-2") for found in ranking.runs]
    assert len(figures) == 8
    assert figures == sorted(figures, reverse=True)
    for found in ranking.runs[::3]:
        alone = cosum.summarize(REVIEWS, plugins=["stems", *found.choices.values()], **base)
        assert found.signature == alone.signature
        assert found.evaluation.entities == cosum.evaluate(alone, REFERENCES).entities


def test_the_table_has_one_run_for_a_plugin_without_the_option(capsys):
    grid = ["--grid", "importance=consensus,length", "--grid", "length.dimensions=2,4"]
    assert run(["evaluate", str(REVIEWS), str(REFERENCES), *grid]) == 0
    header, *rows = map(str.split, capsys.readouterr().out.split("\n\n")[0].splitlines())
    assert header[:3] == ["Rank", "importance", "length.dimensions"]
    assert sorted(row[1:3] for row in rows) == [
        ["consensus", "-"],
        ["length", "2"],
        ["length", "4"],
    ]
