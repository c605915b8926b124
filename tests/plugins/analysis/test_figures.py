"""Breakdowns, changes and impact. Identical wordings make the points, whatever the method."""

import io
import itertools
import json
from math import comb
from random import Random
from statistics import mean

import numpy as np
import openpyxl
import polars as pl
import pytest

import cosum
from cosum_plugins.analysis.breakdown import two_sided_chance
from cosum_plugins.shared import frames
from tests.plugins.writing.literal import Literal
from tests.support import EXAMPLES

LID, PAINT, SEAL = "The lid is awful.", "The paint is terrible.", "The seal is horrible."
GRIP, PLAIN = "The grip is excellent.", "It came on Monday."
MONDAYS = ["2024-12-02", "2024-12-09", "2024-12-16"]


class ByWording(Literal):
    """The commonest wordings within the budget, each backed by its copies."""

    @cosum.hookimpl
    def cosum_select(self, candidates, side, budget):
        copies = np.bincount(candidates.wording)[candidates.wording]
        return budget.fill(
            candidates, lambda _: np.where(candidates.on_side(side), copies, -np.inf)
        )

    @cosum.hookimpl
    def cosum_evidence(self, candidates, picks):
        same = candidates.wording[:, None] == candidates.wording[list(picks)]
        return np.where(same.any(axis=1), same.argmax(axis=1), -1)


def summarize(records, **settings):
    return cosum.summarize(records, plugins=[ByWording], **{"locale": "en"} | settings)


def weekly(counts):
    return [
        {"text": text, "date": monday, "stars": 5 if text in (GRIP, PLAIN) else 1}
        for text, weeks in counts.items()
        for monday, count in zip(MONDAYS, weeks, strict=True)
        for _ in range(count)
    ]


# The last week is half as long, so the lid's count halves and its share stays.
WEEKS = weekly(
    {LID: (60, 60, 30), PAINT: (2, 2, 20), SEAL: (0, 0, 9), GRIP: (50, 50, 2), PLAIN: (88, 88, 39)}
)


def changes(entity):
    return {point.text: point.change for point in entity.praise + entity.complaints}


def test_shares_are_compared_and_not_counts():
    [entity] = summarize(WEEKS, by="week")
    assert entity.groups == {"2024-W49": 200, "2024-W50": 200, "2024-W51": 100}
    assert entity.complaints[0].by == {"2024-W49": 60, "2024-W50": 60, "2024-W51": 30}
    assert changes(entity) == {LID: None, PAINT: "rising", SEAL: "new", GRIP: "falling"}


@pytest.mark.parametrize("budget", [{"sentences": 1}, {"words": 7}, {"words": 1}, {"bytes": 20}])
def test_news_is_shown_whatever_the_budget_and_nothing_else_is(budget):
    records = WEEKS + weekly({"The box is awful.": (20, 20, 10)})
    [entity] = summarize(records, by="week", **budget)
    assert [point.text for point in entity.complaints] == [LID, PAINT, SEAL]
    [entity] = summarize(records, by="week", options={"figures.search": 0}, **budget)
    assert [point.text for point in entity.complaints] == [LID]


def test_the_same_evidence_is_no_change_among_many_points():
    base = {SEAL: (0, 0, 4), PLAIN: (400, 400, 200)}
    assert changes(*summarize(weekly(base), by="week")) == {SEAL: "new"}
    others = {f"Part {number} is awful.": (2, 2, 1) for number in range(40)}
    assert not any(changes(*summarize(weekly(base | others), by="week")).values())


def test_one_period_has_no_changes():
    assert not any(changes(*summarize(WEEKS, by="year")).values())


def test_the_chance_is_that_of_the_literal_binomial():
    cases = [(k, n, share) for n in (1, 7, 30) for k in range(n + 1) for share in (0.1, 0.5)]
    expected = []
    for k, n, share in cases:
        terms = [comb(n, i) * share**i * (1 - share) ** (n - i) for i in range(n + 1)]
        expected.append(min(1, 2 * sum(terms[: k + 1]), 2 * sum(terms[k:])))
    assert two_sided_chance(*map(np.array, zip(*cases, strict=True))) == pytest.approx(expected)


def test_passages_know_the_latest_period():
    pipeline = cosum.Pipeline(locale="en")
    reviews = pipeline.load(WEEKS, cosum.ReadOptions(by="week"))
    [(locale, ordered)] = pipeline.by_language(reviews).items()
    assert pipeline.passages(ordered, locale).frame["latest"].sum() == 100


def test_figures_agree_with_a_count_by_hand():
    random = Random(1)
    records = [
        {
            "product": random.choice("ab"),
            "text": " ".join(random.choices([LID, PAINT, GRIP, PLAIN], k=2)),
            "stars": random.choice([1, 2, 3, 4, 5, None]),
            "version": random.choice(["4.10", "4.9", ""]),
        }
        for _ in range(200)
    ]
    for entity in summarize(records, by="version"):
        own = [record for record in records if record["product"] == entity.entity]
        assert list(entity.groups) == ["(blank)", "4.9", "4.10"]
        assert sum(entity.groups.values()) == len(own)
        assert changes(entity) == dict.fromkeys([LID, PAINT, GRIP])
        for point in entity.praise + entity.complaints:
            versions = [r["version"] or "(blank)" for r in own if point.text in r["text"]]
            assert point.by == {group: versions.count(group) for group in entity.groups}
            rated = [(point.text in r["text"], r["stars"]) for r in own if r["stars"]]
            others = mean(stars for says, stars in rated if not says)
            mended = mean(others if says else stars for says, stars in rated)
            assert point.impact == pytest.approx(mended - mean(s for _, s in rated), abs=6e-4)
            assert point.rating == pytest.approx(mean(s for says, s in rated if says), abs=6e-3)


def test_groups_count_only_the_reviews_of_their_language():
    english = {"text": "The lid of this mug is awful and it leaks.", "shop": "x"}
    german = {"text": "Der Deckel ist leider nicht dicht und sehr schlecht.", "shop": "x"}
    result = summarize([english] * 30 + [german] * 20, by="shop", locale=None)
    assert [entity.groups for entity in result] == [{"x": 30}, {"x": 20}]


def test_sorting_by_impact():
    rows = [(LID, 4)] * 5 + [(PAINT, 1)] * 3 + [(PLAIN, 5)] * 5
    records = [{"text": text, "stars": stars} for text, stars in rows]
    for sort, order in (("support", [LID, PAINT]), ("impact", [PAINT, LID])):
        assert [p.text for p in summarize(records, sort=sort).entities[0].complaints] == order
    with pytest.raises(cosum.InputError, match="needs ratings"):
        summarize([LID], sort="impact")


def test_a_point_that_all_make_has_no_impact():
    [point] = summarize([{"text": LID, "stars": 2}]).entities[0].complaints
    assert (point.rating, point.impact) == (2, None)


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_the_formats_for_reading(name):
    shown = summarize(WEEKS, by="week", sort="impact").render(name).decode()
    size = "2024-W51</bdi><small>100" if name == "html" else "2024-W51: 100"
    for part in (size, "20.0% in 2024-W51, 1.0% before", "1.0 stars, impact +0.13"):
        assert part in shown
    assert "rising" in shown.lower()


def test_the_formats_for_programs():
    result = summarize(WEEKS, by="week")
    [entity] = json.loads(result.render("json"))["entities"]
    point = entity["sections"][1]["points"][1]
    assert (entity["groups"]["2024-W51"], point["by"]["2024-W51"]) == (100, 20)
    table = pl.read_csv(result.render("csv")).filter(text=PAINT)
    assert table.select("change", "rating", "by 2024-W51").row(0) == ("rising", 1, 20)
    groups = openpyxl.load_workbook(io.BytesIO(result.render("xlsx")))["Groups"].values
    assert (PAINT, "2024-W51", 100, 20, 0.2) in [row[-5:] for row in groups]
    assert result.to_frame(evidence=True)["group"].eq("2024-W51").sum() == 61


@pytest.mark.parametrize("name", ["text", "markdown", "html", "csv", "xlsx", "json"])
def test_a_groups_name_stays_text_and_silent_products_are_written(name):
    shop = "<script>\x1b[2J"
    rows = [("a", LID), ("b", PLAIN), ("c", "")]
    records = [{"product": product, "text": text, "shop": shop} for product, text in rows]
    records = [record | {"date": MONDAYS[0]} for record in records]
    for some, by in itertools.product((records, records[1:]), ("shop", "week")):
        written = summarize(some, by=by).render(name)
        assert name == "xlsx" or b"\x1b" not in written
        assert name not in ("html", "markdown") or b"<script>\xef" not in written


@pytest.mark.parametrize("settings", [{}, {"sort": "impact", "by": "stars"}])
def test_figures_are_the_same_when_worked_out_in_parts(monkeypatch, settings):
    whole = cosum.summarize(EXAMPLES / "reviews.csv", **settings).render("json")
    monkeypatch.setattr(frames, "POINTS_AT_ONCE", 7)
    assert cosum.summarize(EXAMPLES / "reviews.csv", **settings).render("json") == whole
