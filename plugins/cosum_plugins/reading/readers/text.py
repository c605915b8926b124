"""Plain text."""

from collections.abc import Iterator
from typing import IO

import polars as pl

from cosum import ReadOptions
from cosum_plugins.reading.content import blocks


class Text:
    """Plain text, one review a line."""

    def read(self, stream: IO[bytes], options: ReadOptions) -> Iterator[pl.DataFrame]:
        for block in blocks(stream):
            # As bytes, so that only CR and LF end a line, not U+2028 or a form feed.
            lines = (block + stream.readline()).splitlines()
            texts = pl.Series(list(map(bytes.decode, lines)), dtype=pl.String)
            is_blank = texts.str.contains(r"^\s*(```\w*\s*)?$")  # or the fence of a pasted block
            yield texts.filter(~is_blank).to_frame(options.text_column or "text")
