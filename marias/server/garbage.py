"""When to look for garbage cycles.

A full search of a large hall stops every table for a good part of a second. Python starts one
whenever a quarter of the objects have been replaced, which play does all the time, and in vain.
"""

import gc
import sys
from collections.abc import Callable
from typing import Any

from marias.clock import Timer

YOUNG_SECONDS = 1
"""Play replaces objects without adding to their count, so the young would pile up unnoticed."""
YOUNG_OBJECTS = 50_000
"""They are searched too when they have grown by so many, which is more than a commit holds."""
FEW_OBJECTS = 2000
"""If they have grown by no more in that time, there is too little garbage to be worth a search."""
GROWTH = 1.25
"""Everything is searched when the heap outgrows its last size, and its players, by this factor."""
BLOCKS_A_PLAYER = 150
_NEVER = 2**30


class Collector:
    def __init__(self, reactor: Any, players: Callable[[], int]) -> None:
        self._reactor, self._players = reactor, players
        self._next_search = Timer(reactor, self._search_young)

    def start(self) -> None:
        self._usual = gc.get_threshold()
        self._blocks_at_start = self._blocks_in_use = sys.getallocatedblocks()
        gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)
        gc.callbacks.append(self._after_search)

    def stop(self) -> None:
        gc.callbacks.remove(self._after_search)
        gc.set_threshold(*self._usual)
        self._next_search.stop()

    def note_activity(self) -> None:
        """An idle server has no timer running."""
        if not self._next_search.running:
            self._next_search.start(YOUNG_SECONDS)

    def _search_young(self) -> None:
        if gc.get_count()[0] > FEW_OBJECTS:
            gc.collect(0)
        else:
            # This makes all objects old without looking at one.
            gc.freeze()
            gc.unfreeze()
            self._search_all_if_grown()

    def _after_search(self, phase: str, search: dict[str, Any]) -> None:
        """Runs in whichever thread made the last young object."""
        if phase == "stop" and search["generation"] == 0:
            self._reactor.callFromThread(self._search_all_if_grown)

    def _search_all_if_grown(self) -> None:
        expected = self._blocks_at_start + BLOCKS_A_PLAYER * self._players()
        if sys.getallocatedblocks() > GROWTH * max(expected, self._blocks_in_use):
            gc.collect()
            self._blocks_in_use = sys.getallocatedblocks()
