"""Shares of shares."""

from contextlib import suppress

import pytest

from cosum_plugins.shared.meter import (
    MOST_PARTS,
    advance,
    counted,
    counter,
    measured,
    muted,
    part,
    tracked,
)


def test_with_no_listener_a_loop_is_left_as_it_is():
    items = [1, 2]
    with part(0.5):
        advance(0.5)
        counter(4)(1)
        assert tracked(items, 2) is items


def test_a_share_is_of_the_innermost_part():
    shares = []
    with measured(shares.append):
        advance(0.2)
        with part(0.4):
            advance(0.5)
        with part():
            advance(0.25)
    assert shares == pytest.approx([0.2, 0.4, 0.6, 0.7, 1, 1])


def test_a_loop_takes_the_rest_and_its_turns_go_by_size():
    shares = []
    with measured(shares.append):
        advance(0.2)
        for _ in tracked("ab", [3, 1]):
            advance(0.5)
    assert shares == pytest.approx([0.2, 0.5, 0.8, 0.9, 1, 1])


def test_a_long_loop_reports_in_strides():
    shares, turns = [], 10 * MOST_PARTS
    with measured(shares.append):
        assert list(tracked(range(turns), turns)) == list(range(turns))
    assert shares == pytest.approx([n / MOST_PARTS for n in range(1, MOST_PARTS + 1)] + [1])


def test_only_the_counter_is_heard_and_never_beyond_its_part():
    shares = []
    with measured(shares.append):
        with muted():
            advance(1)
        with part(0.5), counted(4) as count:
            advance(1)
            count(1)
            count(9)
    assert shares == [0.125, 0.5, 0.5, 1]


def test_empty_work_is_done_at_once():
    shares = []
    with measured(shares.append), part(0.25):
        assert not list(tracked([], 0))
        counter(0)(0)
    assert shares == [0, 0.25, 1]


def test_a_part_that_fails_can_be_tried_again():
    shares = []
    with measured(shares.append):
        with suppress(KeyError), part(0.5):
            raise KeyError
        advance(0.5)
    assert shares == [0.5, 1]


def test_a_loop_that_is_closed_late_brings_no_listener_back():
    shares = []
    with measured(shares.append):
        next(loop := tracked("ab", 2))
    loop.close()
    advance(0.5)
    assert shares == [1]
