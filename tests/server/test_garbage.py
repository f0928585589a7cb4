import gc
import sys
import weakref
from types import SimpleNamespace

import pytest
from twisted.internet.task import Clock

from marias.server.garbage import Collector


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def churn():
    """Makes objects, keeps so many of them, and runs what the collector hands to the reactor."""
    calls, kept = [], []
    hall = SimpleNamespace(players=0)
    collector = Collector(SimpleNamespace(callFromThread=calls.append), lambda: hall.players)
    collector.start()

    def run(made, keep, players=0):
        hall.players = players
        kept[:] = [[] for _ in range(made)][:keep]
        while calls:
            calls.pop()()

    yield run
    collector.stop()


def test_an_old_cycle_is_searched_for_only_once_the_heap_outgrows_its_players(churn):
    cycle = Cycle()
    gc.collect(0)
    old = weakref.ref(cycle)
    del cycle
    churn(400_000, keep=0)
    assert old() is not None
    growth = sys.getallocatedblocks() // 2 + 100_000
    churn(growth, keep=growth, players=growth // 100)
    assert old() is not None
    churn(growth, keep=growth)
    assert old() is None


@pytest.mark.parametrize(("cycles", "searched"), [(10, False), (5000, True)])
def test_young_cycles_are_searched_a_second_after_any_work_if_they_are_many(cycles, searched):
    clock = Clock()
    clock.callFromThread = lambda _: None
    collector = Collector(clock, lambda: 0)
    collector.start()
    try:
        gc.collect(0)
        young = weakref.ref(Cycle())
        for _ in range(cycles):
            Cycle()
        collector.note_activity()
        assert young() is not None
        clock.advance(1)
        gc.collect(0)
        assert (young() is None) is searched
        assert not clock.getDelayedCalls()
    finally:
        collector.stop()
