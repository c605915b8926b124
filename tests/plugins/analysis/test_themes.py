import json
import tomllib

import pytest

import cosum
from tests.contract import assert_contract
from tests.support import EXAMPLES, run_cosum

REVIEWS = [
    "The driver cancelled my ride.",
    "Two drivers cancelled on me.",
    "My ride was cancelled by the driver again.",
    "I was charged a cancellation fee.",
    "The app keeps crashing.",
    "Lyft is in my town too.",
    "The cars are very clean, unlike Lyft.",
]
CANCELS = """[[themes]]
name = "Driver cancels"
side = "negative"
examples = ["the driver cancelled after ten minutes", "three drivers in a row dropped my ride"]
"""


@pytest.fixture
def count(tmp_path):
    def count(toml, reviews=REVIEWS, **settings):
        (tmp_path / "themes.toml").write_text(toml, "utf-8")
        return cosum.summarize(reviews, themes=tmp_path / "themes.toml", locale="en", **settings)

    return count


def cited(result):
    points = [p for entity in result for section in entity.sections for p in section.points]
    return {p.theme: sorted({span.review for span in p.evidence}) for p in points if p.theme}


def test_a_theme_is_counted_and_the_rest_is_discovered_below_it(count):
    result = count(CANCELS + 'not = ["I was charged a fee for cancelling"]')
    assert cited(result) == {"Driver cancels": ["1", "2", "3"]}
    theme, *rest = result.entities[0].complaints
    assert (theme.theme, sorted(point.text for point in rest)) == ("Driver cancels", REVIEWS[3:5])
    assert_contract(json.loads(result.render("json")), REVIEWS)


def test_a_name_is_enough(count):
    assert cited(count('[[themes]]\nname = "The app crashes"')) == {"The app crashes": ["5"]}


@pytest.mark.parametrize(("side", "expected"), [("", ["6", "7"]), ('side = "negative"', None)])
def test_words_are_counted_plainly(count, side, expected):
    result = count(f'[[themes]]\nname = "Lyft"\nwords = ["lyft"]\n{side}')
    assert cited(result).get("Lyft") == expected


def test_a_hidden_theme_is_not_discovered_again(count):
    points = count(CANCELS + "hide = true").entities[0].complaints
    assert points and not any("driver" in point.text for point in points)


def test_a_theme_keeps_to_its_product(count):
    reviews = [{"product": name, "text": REVIEWS[0]} for name in "ab"]
    result = count(CANCELS + 'entity = "b"', reviews)
    assert [entity.complaints[0].theme for entity in result] == [None, "Driver cancels"]


@pytest.mark.parametrize("preset", ["default", "thesis"])
def test_every_theme_is_shown_whatever_the_budget_and_method(count, preset):
    toml = CANCELS + '[[themes]]\nname = "Clean cars"\nwords = ["clean"]'
    assert len(cited(count(toml, words=1, preset=preset))) == 2


def test_a_file_with_no_themes_changes_nothing(count):
    plain = cosum.summarize(REVIEWS, locale="en")
    assert count("version = 1").to_frame().equals(plain.to_frame())


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        (CANCELS + '[[themes]]\nname = "x"\nside = "bad"', "line 7: a side is"),
        (CANCELS + 'exmples = ["x"]', "line 5: unknown key 'exmples'.*'examples'"),
        (CANCELS + '\n[[themes]]\nside = "negative"', "line 6: this theme has no name"),
        (CANCELS + CANCELS, "line 6: an earlier theme is also named"),
        (CANCELS + 'not = "x"', "line 5: 'not' must be a list"),
        (CANCELS + 'words = ["x"]', "line 5: a theme counts either"),
        (CANCELS + "hide = yes", "line 5"),
        ("\nversion = 2", "line 2: this is version 2"),
        ('version = 1\n[themes]\nname = "x"', "line 2: begin each theme"),
    ],
)
def test_a_mistake_names_its_line(count, toml, message):
    with pytest.raises(cosum.ConfigError, match=message):
        count(toml)


def test_saved_themes_count_what_was_found(tmp_path):
    sample, path = EXAMPLES / "reviews.csv", tmp_path / "themes.toml"
    found = cosum.summarize(sample, sentences=2, save_themes=path).to_frame()
    saved = tomllib.loads(path.read_text("utf-8"))
    assert (saved["version"], len(saved["themes"])) == (1, found.height)
    assert all(1 < len(theme["examples"]) <= 5 for theme in saved["themes"])
    again = cosum.summarize(sample, themes=path).to_frame().drop_nulls("theme")
    assert again.height == found.height
    assert again["support"].sum() == pytest.approx(found["support"].sum(), rel=0.15)


def test_saving_loses_no_edit(tmp_path):
    reviews, path = tmp_path / "rides.txt", tmp_path / "themes.toml"
    reviews.write_text("\n".join([*REVIEWS, 'The "map" is terribly \\ slow.']))
    path.write_text(mine := f"# mine\n{CANCELS}")
    refused = run_cosum(reviews, "--save-themes", path)
    assert (refused.returncode, path.read_text()) == (1, mine)
    assert "Will not overwrite" in refused.stderr

    assert "Driver cancels" in run_cosum(reviews, "--themes", path, "--save-themes", path).stdout
    assert path.read_text().startswith(mine)
    names = {theme["name"] for theme in tomllib.loads(path.read_text())["themes"]}
    assert {"The app keeps crashing", 'The "map" is terribly \\ slow'} < names


def test_a_theme_is_a_column_of_tags(tmp_path):
    (path := tmp_path / "themes.toml").write_text(CANCELS)
    assert cosum.tag(REVIEWS, themes=path)["Driver cancels"].to_list()[:3] == [1, 1, 1]


def test_a_theme_with_no_review_is_reported_and_keeps_its_column(count, tmp_path):
    result = count(f'[[themes]]\nname = "Uber"\nwords = ["uber"]\n{CANCELS}')
    assert "No review was found for 'Uber'." in result.notes[-1]
    tags = cosum.tag(REVIEWS, themes=tmp_path / "themes.toml")
    assert (tags.columns[1:3], tags["Uber"].sum()) == (["Uber", "Driver cancels"], 0)


def test_what_themes_leave_over_does_not_make_points_of_doubtful_passages(tmp_path):
    sample, path = EXAMPLES / "bikes.csv", tmp_path / "themes.toml"
    cosum.summarize(sample, save_themes=path)
    assert all(point.theme for point in cosum.summarize(sample, themes=path).entities[0].praise)
