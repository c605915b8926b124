"""Sentences as people type them: glued together, in lower case, wrapped, with emoji and <br>."""

from collections.abc import Iterable
from functools import cache

import polars as pl

from cosum import Locale
from cosum_plugins.shared.text.markup import own_words
from cosum_plugins.shared.text.pieces import locate

_STOPS = r".!?…。！？"
_EMOJI = r"[\p{Extended_Pictographic}--[©®™]]"
_SMILEY = r"[:;]-?[()]+"
_BREAK = r"(?i:</?(?:br|p|li|div)\s*/?>)"
_CLOSING = rf"[{_STOPS})\]\p{{Emoji_Modifier}}\x{{FE0F}}\x{{200D}}”»」]|{_EMOJI}|{_SMILEY}"
_END = rf"""(?:[{_STOPS}]|{_EMOJI}|{_SMILEY})(?: *(?:{_CLOSING}))*(?:["'“’](?:\s|$))?|\n|{_BREAK}"""
# Endings that are no words, or are passed over in the languages where they are.
_DOMAINS = (
    "com net org edu gov info biz io co ai eu uk us ca au nz ie in de at ch fr be nl es mx br it "
    "pl cz sk ru ua cn jp jpg png pdf mp3 exe js"
)
# From this length, a line that stops mid-sentence was wrapped, not ended.
FULL_LINE = 45
NARROWEST_PAGE = 20


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, in any case, the longest first."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?i:{'|'.join(map(pl.escape_regex, ordered))})" if ordered else r"[^\s\S]"


@cache
def _sentence_pattern(locale: Locale) -> str:
    abbreviations = [*locale.lines("abbreviations.txt"), *locale.words("abbreviations")]
    # With all of Unicode's letters the automaton outgrows its cache, and runs three times as long.
    lower = rf"[[a-z{locale.settings.get('alphabet', 'à-ž')}]&&\p{{Ll}}]"
    domains = set(_DOMAINS.split()) - set(locale.words("stopwords"))
    unbroken = [
        rf"(?:^|[ (]){any_of(abbreviations)} ?\.",
        rf"(?:^|[ (]){any_of(locale.lines('numbering.txt'))}\. ?[0-9]",
        rf"[ 0-9]{any_of(locale.lines('units.txt'))}\.(?: {lower}|[,;] )",
        rf"(?:^|[ (])(?i:{lower}\.){{2,}}",
        r"[0-9]+(?:\.[0-9]+)+| \.[0-9]",
        rf"[0-9]\. {lower}" if locale.settings.get("ordinal_stop") else r"[^\s\S]",
        r"(?:https?://|www\.)[!-;=?-~]*[a-zA-Z0-9/]",
        r"[a-zA-Z0-9._+-]+@[a-zA-Z0-9-]+(?:\.[a-z0-9-]+)+",
        r"(?i:amazon|ebay|google)\.[a-z]{2}(?:\.[a-z]{2})?(?-u:\b)",
        # A capital after the stop opens a sentence: "Great.Net weight is low".
        rf"[a-zA-Z0-9](?:\.[a-z0-9-]+)*\.(?:{'|'.join(sorted(domains))}|Com|COM)(?-u:\b)",
        rf"[{_STOPS}]+\)[ ,]+{lower}",
        rf"{_EMOJI}\x{{FE0F}}? ?{lower}",
    ]
    # Alternatives are tried in order: what must stay whole, then an end, then any character.
    return rf"(?s)(?:{'|'.join(unbroken)}|<a [^<>]*>|.)*?(?:{_END}|$)"


def typed_sentences(texts: pl.Series, locale: Locale) -> pl.DataFrame:
    """Adjoining pieces, as `locate` gives them."""
    texts = own_words(texts)
    broken = texts.str.contains("[\r\n]").arg_true()
    texts = texts.clone().scatter(broken, _unwrapped(texts.gather(broken), locale))
    return locate(texts.str.extract_all(_sentence_pattern(locale)))


def _unwrapped(texts: pl.Series, locale: Locale) -> pl.Series:
    """With a space for each line break that a margin made, unlike those between a list's items."""
    texts = texts.str.replace_all("\r\n", " \n").str.replace_all("\r", "\n")
    rows = texts.str.contains(r"[\p{L}\p{N},] *\n *[\p{L}\p{N}]").arg_true()
    some = texts.gather(rows)
    is_prose = some.str.contains(rf"(?s)^\W*\p{{Lu}}.*[{_STOPS}]")
    lines = pl.DataFrame({"row": rows, "line": some.str.split("\n"), "is_prose": is_prose})
    lines = lines.explode("line", empty_as_null=False)

    line = pl.col("line").str.strip_chars()
    below = pl.when(pl.col("row").shift(-1) == pl.col("row")).then(line.shift(-1))
    length, widest = line.str.len_chars(), line.str.len_chars().max().over("row")
    with_next_word = length + 1 + below.str.extract(r"^(\S*)").str.len_chars()
    # People who wrap by hand leave a ragged margin.
    is_full = pl.col("is_prose") & (widest >= NARROWEST_PAGE) & (with_next_word > 0.75 * widest)
    goes_on = below.str.contains(r"^(?:\p{Ll}|I[ '’])") & ((length >= FULL_LINE) | is_full)
    dangles = line.str.extract(r" (\p{Ll}+)$").is_in(locale.lines("dangling.txt")).fill_null(False)
    is_open = line.str.contains(r"[\p{L}\p{N},]$") & below.str.contains(r"^[\p{L}\p{N}]")
    lines = lines.with_columns(
        wrapped=is_open & (goes_on | dangles),
        overflows=is_open & is_full & (with_next_word > widest),
        is_last=below.is_null(),
    )
    # Before a name or a number, only the other lines show that the text was wrapped.
    wrapped = pl.col("wrapped") | (pl.col("overflows") & pl.col("wrapped").any().over("row"))
    end = (
        pl.when("is_last").then(pl.lit("")).when(wrapped).then(pl.lit(" ")).otherwise(pl.lit("\n"))
    )
    lines = lines.with_columns(pl.col("line") + end)
    joined = lines.group_by("row", maintain_order=True).agg(pl.col("line").str.join(""))
    return texts.scatter(rows, joined["line"])
