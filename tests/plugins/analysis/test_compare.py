import json
from math import comb

import numpy as np
import polars as pl
import pytest

import cosum
from cosum_plugins.analysis.comparing.differences import could_pass, differences
from cosum_plugins.analysis.comparing.unnamed import names_in
from tests.core.run.test_sections import ByWord
from tests.support import run_cosum

SAID = {
    "old": {
        "The app crashes on start.": 1,
        "The maps are accurate.": 20,
        "The menu is confusing.": 19,
    },
    "new": {
        "The app crashes on start.": 18,
        "The maps are accurate.": 20,
        "The icons are beautiful.": 2,
    },
}
RECORDS = [
    {"version": version, "text": text}
    for version, texts in SAID.items()
    for text, n in texts.items()
    for _ in range(n)
]


def test_only_what_chance_does_not_explain_is_a_difference():
    comparison = cosum.compare(RECORDS, "old", "new", entity_column="version")
    found = {
        s.kind: [(p.text, p.a.support, p.b.support) for p in s.points] for s in comparison.sections
    }
    assert found == {
        "a": [("The menu is confusing.", 19, 0)],
        "b": [("The app crashes on start.", 1, 18)],
        "both": [("The maps are accurate.", 20, 20)],
        "a-unsure": [],
        "b-unsure": [("The icons are beautiful.", 0, 2)],
    }
    assert comparison.points("b")[0].entity == "new"


def test_the_command(tmp_path):
    pl.DataFrame(RECORDS).write_csv(tmp_path / "app.csv")
    arguments = ["compare", tmp_path / "app.csv", "old", "new", "--entity-column", "version"]
    assert (
        "A   2.5% ( 1)  B  45.0% (18)  complaint  The app crashes on start."
        in run_cosum(*arguments).stdout
    )
    document = json.loads(run_cosum(*arguments, "--format", "json").stdout)
    assert document["sections"][0]["points"][0]["a"]["share"] == 19 / 40


def test_an_unknown_entity_suggests_the_nearest():
    with pytest.raises(cosum.InputError, match="Did you mean 'new'"):
        cosum.compare(RECORDS, "old", "nwe", entity_column="version")


def test_entities_with_no_opinions_compare_as_empty():
    records = [{"product": name, "text": "It is."} for name in "ab"]
    assert cosum.compare(records, "a", "b").to_frame().is_empty()


def said(product, texts):
    return [{"product": product, "text": text} for text, n in texts.items() for _ in range(n)]


def kinds(comparison):
    return {s.kind: [p.text for p in s.points] for s in comparison.sections if s.points}


@pytest.mark.parametrize("ids", [("1", "2"), ("Zorbly", "Quenta")])
def test_a_name_is_no_difference(ids):
    texts = {"I can't open {} at all.": 30, "The maps in {} are accurate.": 30}
    spelt = ("Zorbly", "Quenta") if ids[0] == "1" else ("zorbly", "quenta")
    records = [
        record
        for product, name in zip(ids, spelt, strict=True)
        for record in said(product, {text.format(name): n for text, n in texts.items()})
    ]
    comparison = cosum.compare(records, *ids, plugins=[SameWording], locale="en")
    assert list(kinds(comparison)) == ["both"]
    for point in comparison.points("both"):
        assert (point.a.support, point.b.support) == (30, 30)
        assert point.text in [record["text"] for record in records]


def test_a_brand_of_plain_words_is_learnt_from_being_one_products_own():
    shared = {"the old phone broke": 500, "so Acme broke": 50, "my Phone": 2}
    own = {"love this lite": 85, "love this Lite": 15, "love the wine": 99, "love the Wine": 1}
    frame = pl.DataFrame(said("1", shared | own) + said("2", shared)).rename({"product": "entity"})
    assert names_in(frame, [], cosum.find_locale("en")) == {"lite"}


class SameWording:
    """Each wording is a point, and a complaint unless it is about maps."""

    @cosum.hookimpl
    def cosum_polarity(self, passages):
        return np.where(passages.texts.str.contains("maps"), 1.0, -1.0)

    @cosum.hookimpl
    def cosum_select(self, candidates, side):
        rows = np.flatnonzero(candidates.on_side(side))
        return rows[np.unique(candidates.wording[rows], return_index=True)[1]].tolist()

    @cosum.hookimpl
    def cosum_evidence(self, candidates, picks):
        same = candidates.wording[:, None] == candidates.wording[list(picks)]
        return np.where(same.any(axis=1), same.argmax(axis=1), -1)


MAPS, CRASH, MENU = "The maps are accurate.", "The app crashes on start.", "The menu is confusing."
THREE = [
    *said("one", {MAPS: 30, CRASH: 30, MENU: 20}),
    *said("two", {MAPS: 2, CRASH: 2, MENU: 20, "It came by post.": 56}),
    *said("three", {MAPS: 2, CRASH: 2, MENU: 20, "It came by post.": 56}),
]


def test_three_products_with_praise_and_complaints_apart():
    comparison = cosum.compare(THREE, "two", "three", "one", plugins=[SameWording], locale="en")
    assert set(kinds(comparison)["c"]) == {MAPS, CRASH}
    assert kinds(comparison)["both"] == [MENU]
    assert kinds(comparison)["a"] == kinds(comparison)["b"] == ["It came by post."]
    for name in ("text", "markdown", "html"):
        shown = comparison.render(name).decode()
        parts = ["Praised more: one", MAPS, "Complained about more: one", CRASH, "Said of several"]
        places = [shown.index(part) for part in parts]
        assert places == sorted(places)
    point = json.loads(comparison.render("json"))["sections"][2]["points"][0]
    assert [point[letter]["support"] for letter in "abc"] == [2, 2, 30]
    assert comparison.to_frame().filter(kind="c")["c_support"].to_list() == [30, 30]


def test_the_command_takes_several_files_products_and_themes(tmp_path):
    files = [tmp_path / "first.csv", tmp_path / "second.csv"]
    pl.DataFrame(THREE[:80] + said("one", {"I prefer Zorbly.": 3})).write_csv(files[0])
    pl.DataFrame(THREE[80:]).write_csv(files[1])
    (themes := tmp_path / "themes.toml").write_text(
        '[[themes]]\nname = "Rival"\nwords = ["zorbly"]\n'
        f'[[themes]]\nname = "Crashes"\nentity = "one"\nside = "negative"\nexamples = ["{CRASH}"]'
    )
    flags = ["--themes", themes, "--format", "json"]
    document = json.loads(run_cosum("compare", *files, "one", "two", "three", *flags).stdout)
    points = [point for section in document["sections"] for point in section["points"]]
    counts = {p["theme"]: [p[key]["support"] for key in "abc"] for p in points if p["theme"]}
    assert counts == {"Crashes": [30, 2, 2], "Rival": [3, 0, 0]}


def test_points_too_rare_to_pass_do_not_hide_a_difference():
    supports = np.array([[46, 26]] + [[1, 1]] * 100)
    assert differences(supports, np.array([100, 100])).more.nonzero() == ([0], [0])


def test_tarones_rule_against_a_literal_version():
    totals, a, b = [1, 2, 3, 4, 5, 6, 7, 9, 12, 30, 49], 20, 30
    least = [
        min(
            comb(a, n) * comb(b, t - n) / comb(a + b, t)
            for n in range(t + 1)
            if n <= a and t - n <= b
        )
        for t in totals
    ]
    k = next(k for k in range(1, 99) if sum(p <= 0.05 / k for p in least) <= k)
    assert could_pass(np.array(totals), np.array([a, b])).tolist() == [p <= 0.05 / k for p in least]


def test_a_wide_point_does_not_hide_a_difference_within_it():
    class OnePoint(SameWording):
        @cosum.hookimpl
        def cosum_select(self, side):
            return [0] * (side < 0)

        @cosum.hookimpl
        def cosum_evidence(self, candidates):
            return [0] * len(candidates)

    records = said("1", {"Sour wine.": 30, "Cold tea.": 5})
    records += said("2", {"Cold tea.": 15, "Weak coffee.": 20})
    [point] = cosum.compare(records, "1", "2", plugins=[OnePoint], locale="en").points("a")
    assert (point.text, point.a.support, point.b.support) == ("Sour wine.", 30, 0)


def test_a_small_product_is_heard_beside_a_large_one():
    records = said("large", {MENU: 3000, MAPS: 1000}) + said("small", {CRASH: 3, MAPS: 2})
    [point] = cosum.compare(records, "large", "small", locale="en").points("b")
    assert (point.text, point.a.support, point.b.support) == (CRASH, 0, 3)


def test_a_hidden_theme_stays_hidden():
    plugins = [SameWording, ByWord("crashes")]
    comparison = cosum.compare(THREE, "one", "two", plugins=plugins, locale="en")
    assert kinds(comparison)["a"] == [MAPS]
