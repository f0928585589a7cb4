"""A progress bar on standard error, for the commands that take long."""

import math
import os
import sys
import time
from collections.abc import Generator, Iterable
from typing import TypeVar

T = TypeVar("T")

_BAR_WIDTH = 30
_SECONDS_BETWEEN_DRAWS = 0.1


def with_progress(items: Iterable[T], total: int) -> Generator[T, None, None]:
    """The same items. Only a terminal gets the bar, and it is wiped at the end."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield from items
        return
    started, drawn = time.monotonic(), -math.inf
    try:
        _draw(_bar(0, total))
        for done, item in enumerate(items, 1):
            if (now := time.monotonic()) - drawn >= _SECONDS_BETWEEN_DRAWS:
                minutes, seconds = divmod(round((now - started) * (total - done) / done), 60)
                _draw(f"{_bar(done, total)}, {minutes}:{seconds:02} left")
                drawn = now
            yield item
    finally:
        _draw("")


def _bar(done: int, total: int) -> str:
    return f"[{'#' * (_BAR_WIDTH * done // total):.<{_BAR_WIDTH}}] {done:,}/{total:,} deals"


def _draw(line: str) -> None:
    # A line that wraps cannot be drawn over.
    columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
    print(f"\r{line[: columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
