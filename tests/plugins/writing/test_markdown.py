from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cosum.cli import printable
from cosum_plugins.writing.markdown import escape

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def inline(markdown):
    return [child for token in PARSER.parse(markdown) for child in token.children or ()]


@given(st.text("ab \n\\`*_[]()<>|~&;#!$:/-=", min_size=1).filter(str.strip))
def test_escaped_text_reads_back_in_a_heading_and_in_a_cell(text):
    for markdown in (f"## {escape(text)}", f"| {escape(text)} |\n| --- |"):
        assert [(t.type, t.content) for t in inline(markdown)] == [("text", " ".join(text.split()))]


def test_quotes_stay_text(tricky, tricky_comparison):
    for result in (tricky, tricky_comparison):
        tokens = inline(result.render("markdown").decode())
        assert not {t.type for t in tokens} & {"html_inline", "link_open", "image"}
        quotes = {printable(text) for text in result.to_frame()["text"]}
        assert any("[x](y)" in quote for quote in quotes)
        assert quotes <= {t.content.strip() for t in tokens}


def test_aspects_get_a_table_and_empty_sides_a_note(with_aspects):
    lines = with_aspects.render("markdown").decode().splitlines()
    for section in with_aspects.entities[0].sections:
        counts = f"{section.positive_reviews} | {section.negative_reviews}"
        assert f"| {section.aspect} | {counts} |" in lines
        assert section.points or f"*{section.note}*" in lines
