"""The promises that every JSON result keeps, whichever plugins made it."""

import html
import re
import unicodedata
from itertools import pairwise

HAN = re.compile("[\u4e00-\u9fff]")


def assert_contract(result_json, reviews, words=None):
    """Check parsed JSON output against its input, and against a word budget unless that is None.

    `reviews` are strings, or records with `text` and perhaps `id` and `entity`. A span that names
    a `field` is looked up under that key. Records with no `id` are cited by row number, from 1.
    """
    assert result_json["schema"] == 1
    assert isinstance(result_json["signature"], str) and result_json["signature"]
    records = [{"text": review} if isinstance(review, str) else review for review in reviews]
    named = all("entity" in record for record in records)
    if named:
        assert {e["entity"] for e in result_json["entities"]} == {str(r["entity"]) for r in records}
    for entity in result_json["entities"]:
        own = {
            str(record.get("id", number)): record
            for number, record in enumerate(records, 1)
            if not named or str(record["entity"]) == entity["entity"]
        }
        assert 0 <= entity["reviews"] <= len(own)
        assert "locale" in entity
        names = [(section["polarity"], section["aspect"]) for section in entity["sections"]]
        assert len(set(names)) == len(names), f"a section is repeated: {names}"
        for section in entity["sections"]:
            _assert_section(section, own, words)
            assert all(point["support"] <= entity["reviews"] for point in section["points"])


def _assert_section(section, reviews, words):
    assert section["polarity"] in ("positive", "negative", "any")
    points = section["points"]
    texts = [point["text"] for point in points]
    if words is not None and len(points) > 1:
        assert sum(map(_length, texts)) <= words, f"over the budget of {words} words: {texts}"
    assert len(set(map(_letters, texts))) == len(texts), f"a quote is repeated: {texts}"
    for point in points:
        assert point["text"].strip(), "a quote is empty"
        source = _passage(point, reviews)
        # "&amp;not" is quoted as "&not", which must not be taken for an entity in its turn.
        quoted = _letters(point["text"].replace("&", "&amp;"))
        assert quoted == _letters(source), f"{point['text']!r} is not {source!r}"
        assert _place(point) in map(_place, point["evidence"]), "a quote is not in its evidence"
        assert point["support"] == len({span["review"] for span in point["evidence"]})
        for span in point["evidence"]:
            _passage(span, reviews)
    cited = sorted(_place(span) for point in points for span in point["evidence"])
    for first, second in pairwise(cited):
        assert first[:2] != second[:2] or first[3] <= second[2], f"cited twice: {first}, {second}"


def _place(span):
    return span["review"], span.get("field") or "text", span["start"], span["end"]


def _passage(span, reviews):
    review, field, start, end = _place(span)
    assert review in reviews, f"{review!r} is not one of this entity's reviews"
    text = reviews[review][field]
    assert 0 <= start < end <= len(text), f"{start}:{end} lies outside {text!r}"
    return text[start:end]


def _letters(text):
    """What must survive in a quote: markup, entities, case and spacing may change."""
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", text))
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _length(text):
    """Words, with no segmenter. For Chinese it is a floor: few words have over four characters."""
    return len(HAN.findall(text)) / 4 or len(text.split())
