"""When to look for garbage cycles.

A full search of a large hall stops every table for a good part of a second. Python starts one
whenever a quarter of the objects have been replaced, which play does all the time, and in vain.
"""

import gc
import sys
from typing import Any

from twisted.internet.interfaces import IReactorThreads

YOUNG_OBJECTS = 50_000
"""New objects are searched, once, when they have grown by so many: more than a commit holds."""
GROWTH = 1.25
"""Everything is searched when the heap has grown by this factor since the last time."""
_NEVER = 2**30


class Collector:
    def __init__(self, reactor: IReactorThreads) -> None:
        self._reactor = reactor

    def start(self) -> None:
        self._usual = gc.get_threshold()
        self._most_blocks = GROWTH * sys.getallocatedblocks()
        gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)
        gc.callbacks.append(self._after_search)

    def stop(self) -> None:
        gc.callbacks.remove(self._after_search)
        gc.set_threshold(*self._usual)

    def _after_search(self, phase: str, search: dict[str, Any]) -> None:
        """Runs in whichever thread made the last young object."""
        if phase == "stop" and search["generation"] == 0:
            self._reactor.callFromThread(self._search_all_if_grown)

    def _search_all_if_grown(self) -> None:
        if sys.getallocatedblocks() > self._most_blocks:
            gc.collect()
            self._most_blocks = GROWTH * sys.getallocatedblocks()
