"""A progress bar on standard error, for the commands that take long."""

import os
import sys
from collections.abc import Generator, Iterable
from typing import TypeVar

T = TypeVar("T")

_FORMAT = "[{bar:30}] {n:,}/{total:,} {unit}, {remaining} left"


def with_progress(items: Iterable[T], total: int, unit: str = "deals") -> Generator[T, None, None]:
    """The same items. Only a terminal gets the bar, and it is wiped at the end."""
    from tqdm import tqdm

    # Its watching thread would be running while the arena forks.
    tqdm.monitor_interval = 0
    hidden = not sys.stderr.isatty() or os.environ.get("TERM") == "dumb"
    # tqdm shows nothing on a terminal that does not know its size.
    columns, rows = (0, 0) if hidden else os.get_terminal_size(sys.stderr.fileno())
    yield from tqdm(
        items,
        total=total,
        unit=unit,
        disable=hidden,
        leave=False,
        ascii=".#",
        bar_format=_FORMAT,
        ncols=(columns or 80) - 1,
        nrows=rows or 24,
    )
