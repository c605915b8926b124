"""The forms of each word, by which the search finds "leaks" for "leaking"."""

import polars as pl

from cosum import ConfigError, Result, find_locale
from cosum_plugins.shared.text.stemming import stem

TEXTS_AT_ONCE = 10_000


def word_families(result: Result) -> str:
    """A line for each stem: itself, then the words of the reviews that have it."""
    lines: list[str] = []
    for code in result.texts["locale"].unique().sort():
        try:
            locale = find_locale(code, None)
        except ConfigError:  # a language of the user's own: its words match by their beginnings
            continue
        if locale.settings.get("spaces", True):
            texts = result.texts.filter(locale=code).select("text")
            # Splitting is far quicker than matching, which is left to the distinct pieces.
            split = pl.col("text").str.split(" ").explode(empty_as_null=False).unique()
            found = pl.concat(part.select(split) for part in texts.iter_slices(TEXTS_AT_ONCE))
            pieces = found["text"].unique().str.to_lowercase()
            words = pieces.str.extract_all(r"[\p{L}\p{M}]+").explode(empty_as_null=False)
            words = words.unique().sort()
            table = pl.DataFrame({"stem": stem(words, locale), "word": words})
            families = table.group_by("stem", maintain_order=True).agg(pl.col("word").str.join(" "))
            lines += map(" ".join, families.iter_rows())
    return "\n".join(lines)
