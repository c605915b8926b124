"""Text as people type it and as sites export it is cut and read like clean text."""

import textwrap

import pytest

import cosum
from tests.reading import EXPORTS


def cut(source, plugins=(), locale="en"):
    pipeline = cosum.Pipeline(plugins, locale=locale)
    [(found, rows)] = pipeline.by_language(pipeline.load(source)).items()
    return pipeline.passages(rows.sort("review"), found)


def passages(text, **settings):
    return cut([text], **settings).texts.to_list()


@pytest.mark.parametrize(
    "text",
    [
        "Booking.com was useless.",
        "I ordered it from Amazon.co.uk in May.",
        "Amazon.in sent a used one.",
        "BOOKING.COM NEVER ANSWERED.",
        "The site shop.example.de crashed.",
        "Write to jane.doe@example.it for photos.",
        "Size no. 9 is a perfect fit.",
        "Room No.12 faces the street.",
        "The 16 oz. bottle fits my bag.",
        "It takes 10 min. to boil.",
    ],
)
def test_a_stop_inside_a_sentence(text):
    assert passages(text) == [text]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It works.it is loud", 2),
        ("It works.Net weight is low.", 2),
        ("It works.company is rude", 2),
        ("I got it on Amazon.com. It works.", 2),
        ("They said no. It broke.", 2),
        ("It holds 16 oz. The lid leaks.", 2),
        ("fast delivery to the door\nnice and sturdy packaging\nfair price", 3),
        ("Great phone\nthe battery dies before lunch every day.", 2),
        ("Sturdy and very well made\nQuick to heat the water\nThe cord is short.", 3),
        ("Great lamp\rBad switch", 2),
    ],
)
def test_ends_of_sentences_and_of_a_lists_items(text, count):
    assert len(passages(text)) == count


@pytest.mark.parametrize("width", [25, 30, 40, 60, 72])
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "_x000D_\n"])
def test_wrapped_lines(width, line_break):
    text = (
        "The strap on this bag is not sturdy enough to carry when it is packed for 3 days in "
        "London. The zip of the inner pocket stopped working after my second trip."
    )
    assert passages(line_break.join(textwrap.wrap(text, width))) == passages(text)


def test_the_typed_and_dotted_exports():
    assert cut(EXPORTS / "typed.csv").texts.to_list()[:2] == [
        "The strap on this bag is not sturdy enough to carry when it is packed.",
        "Size no. 9 is a perfect fit.",
    ]
    cuts = " | ".join(cut(EXPORTS / "dots.csv").texts)
    for whole in ("help@example.com never", "jane.doe@example.com for", "Amazon.com never"):
        assert whole in cuts


@pytest.mark.parametrize("mark", ["’", "‘", "`", "´", "′", "ʼ", "â€™", "\\'", "\ufffd"])
@pytest.mark.parametrize(("code", "text"), [("en", "It isn't good."), ("fr", "Ce n'est pas bon.")])
def test_any_apostrophe_gives_the_same_words(mark, code, text):
    typed, clean = (cut([own], locale=code).tokens for own in (text.replace("'", mark), text))
    assert typed.folded.gather(typed.ids).equals(clean.folded.gather(clean.ids))


GOOD, BAD = "The music is good.", "The servers lag."


@pytest.mark.parametrize("segmenter", ["clauses", "regex", "punkt"])
@pytest.mark.parametrize(
    "text",
    [
        "[list][*]The music is [b]good[/b].[*]The servers [url=https://example.com]lag[/url].[/list]",
        f"[quote=Ann]It is dull.[/quote]{GOOD} [img]https://example.com/a.png[/img] {BAD}",
        "## The **music** is good.\n\n**The servers** [lag](https://example.com).",
        f"☐ Ugly\n☑ {GOOD}\n☐ The bugs are terrible\n☑️ {BAD}",
        f"🔲 Ugly ✅ {GOOD} 🔲 Dull ✅ {BAD}",
        f"[ ] Ugly\n[x] {GOOD}\n[X] {BAD}",
        f"(Translated by Google) {GOOD} {BAD}\n\n(Original)\nDie Musik ist gut.",
        f"Die Musik ist gut.\n\n(Translated by Google)\n{GOOD} {BAD}",
        f"{GOOD}_x000D_\n{BAD}_x000D_",
        f"{GOOD}\\n\\n{BAD}",
        f"{GOOD} {BAD}\nResponse from the owner: Thank you! We love our great servers.",
    ],
)
def test_what_the_reviewer_did_not_say_is_in_no_passage(text, segmenter):
    assert passages(text, plugins=[segmenter]) == [GOOD, BAD]


@pytest.mark.parametrize(
    "text", ["It is f**king loud.", "A 5***** stay.", "It fits [sic] well.", "See C:\\new folder."]
)
def test_what_only_looks_like_markup_stays(text):
    assert passages(text) == [text]


def test_a_square_without_a_tick_is_a_bullet_and_a_formula_guard_is_no_text():
    assert GOOD in passages(f"□ {GOOD}")[0]
    assert passages(f"'- {GOOD}") == [GOOD]


def test_offsets_are_into_the_cell_as_given():
    text = f"Die Musik ist gut.\n\n(Translated by Google)\n{GOOD}"
    [(start, end)] = cut([text]).frame.select("start", "end").rows()
    assert text[start:end] == GOOD


def test_translated_reviews_count_in_the_translations_language():
    [entity] = cosum.summarize(EXPORTS / "translated-by-google.csv")
    assert (entity.locale, entity.reviews, entity.skipped) == ("en", 7, 0)
    texts = cut(EXPORTS / "translated-by-google.csv").texts
    assert texts.str.contains("coffee").sum() == 3
    assert not texts.str.contains("Google|Original|Kaffee").any()
