"""Hearst's TextTiling, as nltk has it: the paper's baseline."""

from string import ascii_lowercase

import numpy as np
import polars as pl

from cosum import Locale, Mask


def text_tiling(paragraphs: pl.Series, locale: Locale) -> Mask:
    """Which gaps between one document's paragraphs it cuts; none if the text is too short."""
    from nltk.tokenize.texttiling import TextTilingTokenizer

    tokens = locale.tokenize(paragraphs)
    # nltk drops every character but a to z, so any other word gets a stand-in.
    is_latin = tokens.folded.str.contains("^[a-z'-]+$")
    words = np.array([w if is_latin[i] else _spelled(i) for i, w in enumerate(tokens.folded)])
    spoken = tokens.is_word & tokens.folded.str.contains(r"\p{L}").to_numpy()
    parts = [" ".join(words[ids[spoken[ids]]]) for ids in np.split(tokens.ids, tokens.starts[1:-1])]
    parts = [part or "-" for part in parts]
    stopwords = set(words[tokens.among(locale.words("stopwords"))].tolist())
    try:
        tiles = TextTilingTokenizer(stopwords=stopwords).tokenize("\n\n".join(parts))
    except ValueError:  # how nltk refuses a text of too few words or paragraphs
        tiles = []
    gaps = np.cumsum([len(part) + 2 for part in parts[:-1]]) - 2
    return np.isin(gaps, np.cumsum([len(tile) for tile in tiles]))


def _spelled(number: int) -> str:
    return "qx" + "".join(ascii_lowercase[int(digit)] for digit in str(number))
