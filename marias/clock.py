"""Timers that do not follow the wall clock.

Twisted schedules by the date, so setting the clock back stops every timer for as long, and setting
it forward fires them all. Whatever needs a date asks `time.time`, and never the reactor.
"""

import time
from typing import Any


def make_steady(reactor: Any) -> None:
    """From now on `seconds` only counts on. It does not jump, so timers that are set stay right."""
    origin = reactor.seconds() - time.monotonic()
    reactor.seconds = lambda: origin + time.monotonic()
