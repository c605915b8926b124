import random
import re

import polars as pl
import pytest

from cosum import find_locale
from cosum_plugins.stages.segmentation.punkt import Punkt
from cosum_plugins.stages.segmentation.regex import Regex


def cut(name, texts, code="en"):
    series = pl.Series(texts, dtype=pl.String)
    if name == "regex":
        spans = Regex().cosum_segment(series)
    else:
        spans = Punkt().cosum_segment(series, find_locale(code))
    found = [[] for _ in texts]
    for row, start, end in spans.select("row", "start", "end").iter_rows():
        found[row].append(texts[row][start:end])
    return found


def random_texts():
    rng = random.Random(1)
    parts = ["lid", "Víko", "😀", "3", " ", " ", " ", ".", ". ", "!", "?", "\n", ")", '"', ","]
    return ["".join(rng.choices(parts, k=rng.randint(0, 25))) for _ in range(300)]


def worded(sentences):
    return [sentence.strip() for sentence in sentences if any(map(str.isalnum, sentence))]


def test_regex_matches_a_scan_character_by_character():
    def literal(text):
        sentences = [""]
        for character in text:
            ended = sentences[-1].rstrip(')"').endswith((".", "!", "?"))
            sentences[-1] += character
            if character == "\n" or (character == " " and ended):
                sentences.append("")
        return worded(sentences)

    texts = random_texts()
    assert cut("regex", texts) == [*map(literal, texts)]


def test_punkt_matches_nltk():
    from nltk.tokenize.punkt import PunktSentenceTokenizer

    texts = [re.sub(r"\n\s*\n", "\n", text) for text in random_texts()]
    assert cut("punkt", texts) == [worded(PunktSentenceTokenizer().tokenize(t)) for t in texts]


def test_punkt_ends_a_headline_at_a_blank_line():
    assert cut("punkt", ["Mill closes\n\nIt shut today."]) == [["Mill closes", "It shut today."]]


@pytest.mark.parametrize(
    "sentences",
    [
        ["菜很好吃。", "服务太慢了！！", "他说“不会再来。”", "真的吗？", "价格3.5元"],
        ["菜很好吃!", "服务太慢...", "不推荐"],
    ],
)
def test_regex_cuts_chinese_without_spaces(sentences):
    assert cut("regex", ["".join(sentences)]) == [sentences]


@pytest.mark.parametrize(
    ("code", "first"),
    [
        ("en", "It holds approx. two litres."),
        ("cs", "Chybí např. návod."),
        ("cs", "Chybi napr. navod."),
    ],
)
def test_punkt_knows_the_locales_abbreviations(code, first):
    assert cut("punkt", [f"{first} OK."], code) == [[first, "OK."]]


@pytest.mark.parametrize("name", ["regex", "punkt"])
def test_nothing_to_cut(name):
    assert cut(name, []) == []
    assert cut(name, ["", " ... ", "Fine"]) == [[], [], ["Fine"]]
