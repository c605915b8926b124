import cosum


def aspects(records, locale="en"):
    result = cosum.summarize(records, aspects="auto", locale=locale)
    return {entity.entity: {section.aspect for section in entity.sections} for entity in result}


def test_a_products_own_name_is_no_aspect_but_a_shared_name_is():
    texts = ["We loved the {}.", "The {} is wonderful.", "I think the Jacuzzi is excellent."] * 3
    names = {"1": "Marlowe", "2": "Belvedere", "3": "Astor"}
    records = [{"product": p, "text": t.format(name)} for p, name in names.items() for t in texts]
    assert aspects(records) == {product: {"jacuzzi"} for product in names}


def test_capitals_name_nothing_where_every_noun_has_one():
    texts = ["Ich finde, der Akku ist sehr gut.", "Leider ist der Akku schlecht."] * 3
    assert aspects([{"product": "1", "text": text} for text in texts], "de") == {"1": {"akku"}}
