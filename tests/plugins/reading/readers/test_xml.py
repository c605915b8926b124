"""XML in the shapes that shops and feeds give it."""

import pytest

from cosum import InputError
from tests.reading import load, rows, saved

SHAPES = {
    "elements": """<reviews><review><product>Mug</product><stars>5</stars><text>Hot &amp; big</text>
        </review><review><product>Cup</product><stars>1</stars><text>Leaks</text></review></reviews>""",
    "attributes": """<rows><row product="Mug" stars="5" text="Hot &amp; big"/>
        <row product="Cup" stars="1" text="Leaks"/></rows>""",
    "text with attributes": """<all><review product="Mug" stars="5">Hot &amp; <b>big</b></review>
        <review product="Cup" stars="1">Leaks</review></all>""",
    "one review a product": """<shop>
        <product name="Mug"><reviews><review><stars>5</stars><text>Hot &amp; big</text></review>
        </reviews></product>
        <product name="Cup"><reviews><review><stars>1</stars><text>Leaks</text></review>
        </reviews></product></shop>""",
    "merchant feed": """<feed><publisher><name>Shop</name></publisher><reviews>
        <review><content>Hot &amp; big</content>
        <ratings><overall min="1" max="5">5</overall></ratings>
        <products><product><product_name>Mug</product_name></product></products></review>
        <review><content>Leaks</content><ratings><overall min="1" max="5">1</overall></ratings>
        <products><product><product_name>Cup</product_name></product></products></review>
        </reviews></feed>""",
    "Atom": """<feed xmlns="urn:atom" xmlns:im="urn:im"><title>Reviews</title>
        <link href="a"/><link href="b"/><link href="c"/>
        <entry><app>Mug</app><content type="text">Hot &amp; big</content><im:rating>5</im:rating>
        <content type="html">&lt;p&gt;Hot</content></entry>
        <entry><app>Cup</app><content type="text">Leaks</content><im:rating>1</im:rating>
        <content type="html">&lt;p&gt;Leaks</content></entry></feed>""",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_records(shape, tmp_path):
    found = rows(saved(tmp_path / "a.xml", SHAPES[shape]), "entity", "rating", "text")
    assert found == [("Mug", 5, "Hot & big"), ("Cup", 1, "Leaks")]


def test_a_declared_encoding_and_listed_pros(tmp_path):
    content = """<?xml version="1.0" encoding="windows-1250"?>
        <reviews><review><pros><pro>rychle vaří</pro><pro>šetří</pro></pros></review></reviews>"""
    assert rows(saved(tmp_path / "feed", content, "cp1250"), "text") == [("rychle vaří\nšetří",)]


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a><text>&e10;</text></a>'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<reviews>\n<review><text>The lid", "cut off or damaged.*line 2"),
        ("<a>" * 5000 + "</a>" * 5000, "nested more than"),
        (entity_bomb(), "amplification"),
    ],
    ids=["cut", "deep", "entities"],
)
def test_bad_xml(content, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        load(saved(tmp_path / "a.xml", content))
