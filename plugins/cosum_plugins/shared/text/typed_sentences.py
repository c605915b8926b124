"""Sentences as people type them: glued together, in lower case, wrapped, with emoji and <br>."""

from collections.abc import Iterable
from functools import cache

import polars as pl

from cosum import Locale
from cosum_plugins.shared.text.pieces import locate

_STOPS = r".!?…。！？"
_EMOJI = r"[\p{Extended_Pictographic}--[©®™]]"
_SMILEY = r"[:;]-?[()]+"
_BREAK = r"(?i:</?(?:br|p|li|div)\s*/?>)"
_CLOSING = rf"[{_STOPS})\]\p{{Emoji_Modifier}}\x{{FE0F}}\x{{200D}}”»」]|{_EMOJI}|{_SMILEY}"
_END = rf"""(?:[{_STOPS}]|{_EMOJI}|{_SMILEY})(?: *(?:{_CLOSING}))*(?:["'“’](?:\s|$))?|\n|{_BREAK}"""
# A full line that stops mid-sentence was wrapped, not ended.
_HARD_WRAP = r"([^\n]{45}[\p{L}\p{N},] *)\n( *(?:\p{Ll}|I[ ']))"


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, in any case, the longest first."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return f"(?i:{'|'.join(map(pl.escape_regex, ordered))})" if ordered else r"[^\s\S]"


@cache
def _sentence_pattern(locale: Locale) -> str:
    abbreviations = [*locale.lines("abbreviations.txt"), *locale.words("abbreviations")]
    # With all of Unicode's letters the automaton outgrows its cache, and runs three times as long.
    lower = rf"[[a-z{locale.settings.get('alphabet', 'à-ž')}]&&\p{{Ll}}]"
    unbroken = [
        rf"(?:^|[ (]){any_of(abbreviations)} ?\.",
        rf"(?:^|[ (])(?i:{lower}\.){{2,}}",
        r"[0-9]+(?:\.[0-9]+)+| \.[0-9]",
        rf"[0-9]\. {lower}" if locale.settings.get("ordinal_stop") else r"[^\s\S]",
        r"(?:https?://|www\.)[!-;=?-~]*[a-zA-Z0-9/]|\.(?:com|net|org|cz|ru|jpg|pdf|mp3)[^a-z.!?]",
        rf"[{_STOPS}]+\)[ ,]+{lower}",
        rf"{_EMOJI}\x{{FE0F}}? ?{lower}",
    ]
    # Alternatives are tried in order: what must stay whole, then an end, then any character.
    return rf"(?s)(?:{'|'.join(unbroken)}|<a [^<>]*>|.)*?(?:{_END}|$)"


def typed_sentences(texts: pl.Series, locale: Locale) -> pl.DataFrame:
    """Adjoining pieces, as `locate` gives them."""
    wrapped = texts.str.contains("\n", literal=True).arg_true()
    unwrapped = (
        texts.gather(wrapped).str.replace_all("\r", " ").str.replace_all(_HARD_WRAP, "$1 $2")
    )
    texts = texts.clone().scatter(wrapped, unwrapped)
    return locate(texts.str.extract_all(_sentence_pattern(locale)))
