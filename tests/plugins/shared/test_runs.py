"""Work on the bytes of texts gives what work on their characters would."""

import itertools

import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from cosum_plugins.shared.locale.runs import runs_of
from cosum_plugins.shared.text.pieces import with_text

# Few letters and long stretches, so that runs recur, and differ only far from their start.
TEXTS = st.lists(st.sampled_from([" ", "a", "b", "\0", "\n", "ž", "好", "😀", "abcdefg" * 2]))
TEXTS = TEXTS.map("".join)


@given(st.lists(TEXTS, max_size=6))
def test_runs_are_the_texts_split_at_spaces(texts):
    vocabulary, ids, starts = runs_of(pl.Series(texts, dtype=pl.String))
    found = [vocabulary.gather(ids[a:b]).to_list() for a, b in itertools.pairwise(starts)]
    assert found == [text.split(" ") for text in texts]
    assert vocabulary.filter(vocabulary.str.len_bytes() < 32).is_unique().all()


@given(st.lists(TEXTS, min_size=1, max_size=4), st.data())
def test_a_span_is_cut_by_characters(texts, data):
    rows = data.draw(st.lists(st.integers(0, len(texts) - 1), max_size=6))
    ends = [sorted(data.draw(st.integers(0, len(texts[row]))) for _ in range(2)) for row in rows]
    spans = [(row, *own) for row, own in zip(rows, ends, strict=True)]
    frame = pl.DataFrame(spans, dict.fromkeys(["row", "start", "end"], pl.Int64), orient="row")
    found = with_text(frame, pl.Series(texts))["text"].to_list()
    assert found == [texts[row][start:end] for row, start, end in spans]
