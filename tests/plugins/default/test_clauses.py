import polars as pl
import pytest

import cosum
from cosum_plugins.default.clauses import Clauses

WRAPPED = "The fabric of this jacket is much thinner than it looks in\nthe photo."


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        (
            "en",
            "The bed was wonderful but the shower was filthy.",
            ["The bed was wonderful", "the shower was filthy."],
        ),
        (
            "en",
            "Gorgeous.Awful.I paid $19.99 for version 2.1.",
            ["Gorgeous.", "Awful.", "I paid $19.99 for version 2.1."],
        ),
        (
            "en",
            "Although the room was small, the staff were lovely",
            ["the room was small", "the staff were lovely"],
        ),
        ("en", "Great food, terrible service", ["Great food", "terrible service"]),
        ("en", "Great lamp<br />bad switch", ["Great lamp", "bad switch"]),
        ("en", "Love them 😍😍 The sole is thin", ["Love them 😍😍", "The sole is thin"]),
        ("en", "- fast delivery\r\n- poor box", ["fast delivery", "poor box"]),
        ("en", "However, it leaks!!", ["it leaks!!"]),
        ("en", WRAPPED, [WRAPPED]),
        ("en", " \n ", []),
        ("cs", "jídlo výborné.obsluha pomalá", ["jídlo výborné.", "obsluha pomalá"]),
        (
            "cs",
            "Pivo bylo dobré, ale polévka byla studená",
            ["Pivo bylo dobré", "polévka byla studená"],
        ),
        ("zh", "房间很干净，但是服务太差了。位置不错", ["房间很干净", "服务太差了。", "位置不错"]),
    ],
)
def test_cuts(code, text, expected):
    spans = Clauses().cosum_segment(pl.Series([text]), cosum.find_locale(code))
    assert [text[start:end] for _, start, end, _ in spans.iter_rows()] == expected
    assert spans["text"].to_list() == expected


@pytest.mark.parametrize(
    "text",
    [
        "It is terrible on hard floors, e.g. tile or oak, i.e. most of my flat.",
        "It has a beautiful, sturdy frame.",
        "If you want a sturdy case, this is a poor choice.",
        "Small but mighty.",
        "I love how quickly and quietly it boils the water.",
        "The staff were friendly and helpful.",
        "I wish it were more comfortable and very sturdy.",
        "It is not very comfortable and well made.",
        'The 15" screen is great.',
        "I saw it at www.example.com for 1,200 dollars.",
    ],
)
def test_stays_whole(text):
    spans = Clauses().cosum_segment(pl.Series([text]), cosum.find_locale("en"))
    assert spans.rows() == [(0, 0, len(text), text)]
