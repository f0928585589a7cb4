import gc
import sys
import weakref
from types import SimpleNamespace

import pytest

from marias.garbage import Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def churn():
    """Makes objects, keeps so many of them, and runs what the collector hands to the reactor."""
    calls, kept = [], []
    collector = Collector(SimpleNamespace(callFromThread=calls.append))
    collector.start()

    def run(made, keep):
        kept[:] = [[] for _ in range(made)][:keep]
        while calls:
            calls.pop()()

    yield run
    collector.stop()


def test_an_old_cycle_is_searched_for_only_once_the_heap_has_grown(churn):
    cycle = Cycle()
    gc.collect(0)
    old = weakref.ref(cycle)
    del cycle
    churn(400_000, keep=0)
    assert old() is not None
    growth = sys.getallocatedblocks() // 2 + 100_000
    churn(growth, keep=growth)
    assert old() is None
