"""What is markup in a review, and not its words."""

import re

import polars as pl

# Formatting tags only: anything else in brackets is something the reviewer wrote.
_HTML = "a|b|i|u|p|br|hr|em|strong|span|div|font|ul|ol|li|img|h[1-6]|blockquote"
_FORUM_INLINE = r"\[/?(?:b|i|u|s|strike|spoiler|noparse|url|color|size|font)(?:=[^\[\]]*)?\]"
_FORUM_BLOCK = r"\[/?(?:\*|h[1-6]|o?list|table|t[rdh]|hr|p|quote|code|center)(?:[= ][^\[\]]*)?\]"
MARKUP = rf"(?i:</?(?:{_HTML})(?:\s+[a-z-]+=[^<>]*|\s*/?)>|{_FORUM_INLINE}|{_FORUM_BLOCK})"

_TRANSLATED = (
    r"[(（](?:(?:Translated by|Přeloženo|Übersetzt von|Traduit par|Traduc\w+ (?:por|de)|Переведено)"
    r" Google\w*|由 ?Google ?提供翻译)[)）]"
)
_ORIGINAL = r"[(（](?:Origin[aá]l|Texto original|Avis d.origine|Оригинал|原始评论|原文)[)）]"
_TICKED, _EMPTY, _SQUARE = "☑☒✅✔✓", "☐", "□⬜◻🔲🔳⬛"
_BOXES = _TICKED + _EMPTY + _SQUARE

# A sign that a text has something of the kind, and the stretches to blank in such a text.
_NOT_THE_REVIEW = [
    # The translation stays, so that the review counts once and in the export's language.
    (_TRANSLATED, rf"(?s)\A.*?{_TRANSLATED}|{_ORIGINAL}.*"),
    (r"Translated from \w+ by Amazon", r"Translated from \w+ by Amazon|See original"),
    ("Response from the owner", r"(?s)Response from the owner.*"),
    (
        rf"{_EMPTY}|\[ \]",
        rf"(?:{_EMPTY}|\[ \])(?:(?!\[[xX]\])[^\n{_BOXES}])*|\[[xX]\]|[{_TICKED}]\ufe0f?",
    ),
    # Without a tick beside it, a square may be a bullet.
    (f"[{_TICKED}]", rf"[{_SQUARE}][^\n{_BOXES}]*|[{_TICKED}]\ufe0f?(?= ?\w)"),
    (r"\[/|\[\*\]", rf"(?is)\[(quote|img)\b[^\[\]]*\][^\[]*\[/\1\]|{_FORUM_BLOCK}"),
    # Line breaks as a program or Excel escapes them.
    (r"\\n|_x000A_", r"(?:\\r)?\\n(?![a-z])|(?<=[\s.!?,])\\n|_x000A_"),
    # A spreadsheet's guard against formulas.
    (r"^'[-+=@]", r"\A'"),
]
_ANY_SIGN = "|".join([*(sign for sign, _ in _NOT_THE_REVIEW), "_x000D_"])


def own_words(texts: pl.Series) -> pl.Series:
    """The texts, with blank lines over what the reviewer did not say. Offsets stay the same."""
    rows = texts.str.contains(_ANY_SIGN).arg_true()
    if rows.is_empty():
        return texts
    some = texts.gather(rows).str.replace_all("_x000D_", " " * 6 + "\r", literal=True)
    return texts.clone().scatter(rows, pl.Series(map(_blanked, some), dtype=pl.String))


def _blanked(text: str) -> str:
    for stretch in [stretch for sign, stretch in _NOT_THE_REVIEW if re.search(sign, text)]:
        text = re.sub(stretch, lambda found: "\n\n".ljust(len(found[0]))[: len(found[0])], text)
    return text
