"""The time left, on a made-up clock."""

import pytest

from cosum_plugins.commands.countdown import Countdown


@pytest.mark.parametrize(
    ("marks", "now", "left"),
    [
        pytest.param([], 5, None, id="nothing is done"),
        pytest.param([(4, 0.02)], 4, None, id="a small first share tells nothing"),
        pytest.param([(4, 0.02), (4.1, 0.08)], 4.1, None, id="nor does one burst"),
        pytest.param([(4, 0.5)], 4, 4, id="a large one does"),
        pytest.param([(4, 0.1), (5, 0.2)], 5, 8, id="what came before the first is not counted"),
        pytest.param([(3, 0), (4, 0.05)], 4, 19, id="nor what came before a share of 0"),
        pytest.param([(4, 0.1), (5, 0.2)], 8, 5, id="it counts down between shares"),
        pytest.param([(4, 0.1), (5, 0.2), (6, 0.1), (7, 0)], 8, 5, id="a step back is ignored"),
        pytest.param([(4, 0.1), (5, 0.2)], 14, 0, id="it is a little late"),
        pytest.param([(4, 0.1), (5, 0.2)], 20, None, id="it was wrong"),
    ],
)
def test_the_time_left(marks, now, left):
    countdown = Countdown()
    for mark in [(0, 0), *marks]:
        countdown.mark(*mark)
    assert countdown.left(now) == pytest.approx(left)
