from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import getpid

import pytest

from cosum_plugins.running.processes import processes
from cosum_plugins.running.queue import Queue


@pytest.mark.parametrize("joins_in", [True, False])
def test_results_come_in_order_and_the_workers_rest_after_the_last(joins_in):
    events = []
    with ThreadPoolExecutor(2) as executor:
        queue = Queue(executor, 2, joins_in, rest=partial(events.append, "rest"))
        runs = [queue.run(partial(int, n) for n in some) for some in ([0], range(1, 20))]
        for result in (result for run in runs for result in run):
            events.append(result)
    assert events == [*range(19), "rest", 19]


def test_a_worker_begins_before_its_result_is_asked_for():
    done = []
    with ThreadPoolExecutor(1) as executor:
        Queue(executor, 1).run([partial(done.append, "begun")])
    assert done == ["begun"]


def test_a_pool_that_has_rested_starts_again():
    with processes(2, 2) as queue:
        workers = [pid for _ in range(2) for pid in queue.run([getpid])]
    assert len({getpid(), *workers}) == 3
