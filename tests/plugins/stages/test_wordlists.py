import pytest

import cosum

REVIEWS = {
    "en": [
        "The room was very clean and quiet.",
        "The staff were rude to us.",
        "We loved the breakfast on the terrace.",
    ],
    "cs": [
        "Pokoj byl velmi čistý a tichý.",
        "Obsluha na nás byla protivná.",
        "Snidane byla vyborna a bylo ji dost.",
    ],
    "de": [
        "Das Zimmer war sehr sauber und ruhig.",
        "Das Personal war leider unfreundlich.",
        "Wir fanden das Frühstück sehr lecker.",
    ],
    "es": [
        "La habitación estaba muy limpia y tranquila.",
        "El personal fue muy grosero con nosotros.",
        "Nos encantó el desayuno en la terraza.",
    ],
    "fr": [
        "La chambre était très propre et calme.",
        "Le personnel est très désagréable avec nous.",
        "Nous avons adoré le petit déjeuner.",
    ],
    "ru": [
        "Номер был очень чистый и тихий.",
        "Персонал нам нагрубил.",
        "Завтрак был очень вкусный.",
    ],
    "zh": ["房间非常干净。", "服务员态度很差。", "我们很喜欢这里的早餐。"],
}
UNSUPPORTED = {
    "pt": [
        "O quarto estava muito limpo, mas não gostei do atendimento.",
        "Não recomendo, o café da manhã é muito ruim.",
    ],
    "sk": [
        "Izba bola veľmi čistá, ale raňajky sa mi nepáčili.",
        "Som veľmi spokojný, určite sa sem ešte vrátime.",
    ],
    "uk": [
        "Номер був дуже чистий, але сніданок нам не сподобався.",
        "Дякую, що все було швидко і дуже смачно.",
    ],
    "nl": [
        "De kamer was heel schoon maar het ontbijt viel tegen.",
        "Wij hebben een fijn verblijf gehad, ook het bed is goed.",
    ],
    "fi": [
        "Huone oli erittäin siisti mutta aamiainen oli huono.",
        "Henkilökunta oli ystävällistä ja sijainti loistava.",
    ],
    "ja": ["部屋はとてもきれいでしたが、朝食はよくなかったです。"],
    "el": ["Το δωμάτιο ήταν πολύ καθαρό."],
}


@pytest.mark.parametrize("preset", ["default", "thesis"])
@pytest.mark.parametrize("code", REVIEWS)
def test_each_language_is_found_and_summarized(code, preset):
    [entity] = cosum.summarize(REVIEWS[code], preset=preset)
    assert (entity.locale, entity.reviews) == (code, 3)
    assert [point.review for point in entity.complaints] == ["2"]
    assert "1" in [point.review for point in entity.praise]


@pytest.mark.parametrize("code", UNSUPPORTED)
def test_an_unsupported_language_is_refused(code):
    with pytest.raises(cosum.InputError, match="none of the installed languages"):
        cosum.summarize(UNSUPPORTED[code])


def test_a_product_in_two_languages_gets_two_summaries():
    result = cosum.summarize([*REVIEWS["de"], *REVIEWS["cs"], "Hotel je moc pěkný a není drahý."])
    assert [(entity.locale, entity.reviews) for entity in result] == [("cs", 4), ("de", 3)]


def test_strays_are_counted_and_short_reviews_follow_the_majority():
    result = cosum.summarize(
        [*REVIEWS["cs"], "Super", "ok", "👍", REVIEWS["de"][0], UNSUPPORTED["el"][0]]
    )
    assert [(entity.locale, entity.reviews, entity.skipped) for entity in result] == [("cs", 6, 2)]
    assert "Left out 2 reviews" in result.notes[-1]


def test_an_unsupported_product_does_not_spoil_the_others():
    groups = {"a": UNSUPPORTED["pt"], "b": REVIEWS["es"]}
    result = cosum.summarize(
        [{"product": name, "text": text} for name, texts in groups.items() for text in texts]
    )
    assert [(e.entity, e.locale, e.reviews, e.skipped) for e in result] == [
        ("a", None, 0, 2),
        ("b", "es", 3, 0),
    ]


@pytest.mark.parametrize(("foreign", "english"), [(1, 0), (2, 0), (1, 2), (6, 7)])
def test_a_lone_english_review_among_unsupported_ones_is_kept(foreign, english):
    rows = [("a", UNSUPPORTED["fi"][0])] * foreign + [("a", REVIEWS["en"][0])]
    rows += [("b", REVIEWS["en"][1])] * english
    entity = cosum.summarize([{"product": name, "text": text} for name, text in rows])["a"]
    assert (entity.locale, entity.reviews, entity.skipped) == ("en", 1, foreign)
