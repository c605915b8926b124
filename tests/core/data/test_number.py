import polars as pl
from hypothesis import given
from hypothesis import strategies as st

import cosum


@given(st.lists(st.none() | st.text("abč", max_size=3), max_size=80), st.booleans())
def test_each_string_gets_its_place_among_the_distinct_ones(strings, ordered):
    distinct, places = cosum.number(pl.Series(strings, dtype=pl.String), ordered)
    expected = sorted(set(strings) - {None})
    assert (distinct if ordered else distinct.sort()).to_list() == expected
    assert [None if place < 0 else distinct[int(place)] for place in places] == strings
