import pytest

import cosum


def aspects(reviews, which="auto", **settings):
    [entity] = cosum.summarize(reviews, aspects=which, **settings)
    return {s.aspect: (s.positive_reviews, s.negative_reviews) for s in entity.sections}


def seeds(tmp_path, content):
    (tmp_path / "aspects.toml").write_text(content, encoding="utf-8")
    return tmp_path / "aspects.toml"


def test_singular_and_plural_are_one_aspect():
    assert aspects(["The battery is awful.", "The batteries are awful.", "Awful Battery."]) == {
        "battery": (0, 3)
    }


def test_only_nouns_are_aspects():
    reviews = [
        "Really great soup for the price.",
        "Great soup, really tasty.",
        "Tasty soup for lunch, really great.",
    ]
    assert aspects(reviews) == {"soup": (3, 0)}


def test_one_sentence_counts_for_two_aspects_on_opposite_sides():
    assert aspects(["The bed was wonderful but the shower was filthy."] * 2) == {
        "bed": (2, 0),
        "shower": (0, 2),
    }


@pytest.mark.parametrize(
    ("name", "reviews"),
    [
        (
            "obsluha",
            ["Obsluha byla velmi milá.", "Příjemná obsluha.", "S obsluhou jsem byl spokojený."],
        ),
        ("zimmer", ["Das Zimmer war sehr sauber.", "Die Zimmer sind leider laut."]),
        ("cama", ["La cama es muy cómoda.", "Las camas son muy incómodas."]),
        ("chambre", ["La chambre est très propre.", "Les chambres sont très bruyantes."]),
        ("номер", ["Номер был очень чистый.", "Очень уютный номер."]),
        ("房间", ["房间很干净。", "房间非常脏。"]),
    ],
)
def test_aspects_in_every_locale(name, reviews):
    assert list(aspects(reviews)) == [name]


def test_seeds_match_inflections_and_keep_the_files_order(tmp_path):
    file = seeds(tmp_path, 'pool = ["pool"]\nrooms = ["room", "air conditioning"]')
    reviews = ["The rooms were lovely.", "The air conditioning was broken.", "Great coffee."]
    assert list(aspects(reviews, file).items()) == [("pool", (0, 0)), ("rooms", (1, 1))]
    assert aspects(reviews, file, overall=True)["rooms"] == (1, 1)


def test_seeds_are_widened_by_the_company_they_keep_only_on_request(tmp_path):
    file = seeds(tmp_path, 'food = ["breakfast"]')
    reviews = (
        ["Breakfast had great kolaches."] * 5 + ["The kolaches were awful."] + ["Nice view."] * 9
    )
    assert aspects(reviews, file, options={"seeds.widen": True}) == {"food": (5, 1)}
    assert aspects(reviews, file) == {"food": (5, 0)}


@pytest.mark.parametrize(
    "content", ["", 'rooms = "room"', "rooms = []", "rooms = [1]", "rooms = ["]
)
def test_a_bad_seed_file_is_named(tmp_path, content):
    with pytest.raises(cosum.ConfigError, match=r"aspects\.toml"):
        aspects(["Nice room."], seeds(tmp_path, content))
