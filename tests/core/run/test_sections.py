"""What a section says beside its discovered points: themes, verdicts and what is uncovered."""

from dataclasses import dataclass

import numpy as np
import pytest

import cosum

REVIEWS = ["Bad lid.", "Bad lid. Bad.", "Bad.", "Bad zip. Bad lid.", "Bad zip.", "Wish bad tea."]


@dataclass
class Literal:
    """Everything is a complaint, and only the same wording is the same point."""

    @cosum.hookimpl
    def cosum_polarity(self, passages):
        return -np.ones(len(passages))

    @cosum.hookimpl
    def cosum_mark(self, passages):
        texts = passages.texts
        return {"verdict": texts == "Bad.", "request": texts.str.starts_with("Wish")}

    @cosum.hookimpl
    def cosum_select(self, candidates, budget):
        order = {"Bad lid.": 2, "Wish bad tea.": 1}
        scores = np.array([order.get(text, -np.inf) for text in candidates.texts], dtype=float)
        return budget.fill(candidates, lambda picks: scores)

    @cosum.hookimpl
    def cosum_evidence(self, candidates, picks):
        same = candidates.wording[:, None] == candidates.wording[list(picks)]
        return np.where(same.any(axis=1), same.argmax(axis=1), -1)


@dataclass
class ByWord:
    """One theme."""

    word: str = ""
    name: str | None = None
    side: int = -1

    @cosum.hookimpl
    def cosum_themes(self, candidates):
        return [(self.name, self.side, np.flatnonzero(candidates.texts.str.contains(self.word)))]


def summary(*plugins, **settings):
    return cosum.summarize(REVIEWS, plugins=[Literal(), *plugins], locale="en", **settings)


def test_each_review_of_a_side_is_cited_or_a_verdict_or_uncovered():
    section = summary().entities[0].sections[1]
    assert [(p.support, p.request) for p in section.points] == [(3, False), (1, True)]
    assert (section.negative_reviews, section.verdicts, section.uncovered) == (6, 1, 1)
    assert section.uncovered_evidence == [cosum.Span("5", 0, 8)]
    assert section.verdict_evidence == [cosum.Span("3", 0, 4)]


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_verdicts_have_one_line(format):
    assert summary().render(format).count(b"and 1 dislikes it without saying why") == 1


def test_a_theme_comes_first_and_outside_the_budget():
    points = summary(ByWord("zip", "Zips"), sentences=1).entities[0].complaints
    assert [(p.theme, p.text, p.support) for p in points] == [
        ("Zips", "Bad zip.", 2),
        (None, "Bad lid.", 3),
    ]


def test_a_hidden_theme_takes_its_passages_away():
    section = summary(ByWord("lid")).entities[0].sections[1]
    assert ([point.text for point in section.points], section.uncovered) == (["Wish bad tea."], 1)


def test_a_theme_of_no_side_has_a_section_of_its_own():
    _, complaints, mentions = summary(ByWord("lid", "Lids", 0)).entities[0].sections
    assert (mentions.polarity, mentions.points[0].support, mentions.uncovered) == ("any", 3, 0)
    assert complaints.points[0].support == 3
