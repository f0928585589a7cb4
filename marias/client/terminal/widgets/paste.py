"""Telling pasted text from typing."""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IReactorTime

MAX_PASTE = 4096
_LOST_END = 2
"""Seconds of silence after which a paste whose end never came is over."""


class PasteFilter:
    """Takes a bracketed paste out of the keys, and hands it to `pasted` as one line."""

    def __init__(self, clock: IReactorTime, pasted: Callable[[str], None]) -> None:
        self._clock = clock
        self._pasted = pasted
        self._text: str | None = None
        self._last_input = 0.0

    def keeps(self, key: Any) -> bool:
        """Whether the key belongs to a paste."""
        if self._clock.seconds() - self._last_input > _LOST_END:
            self._text = None
        self._last_input = self._clock.seconds()
        if key == "begin paste":
            self._text = ""
        elif self._text is None or key == "window resize":
            return False
        elif key == "end paste":
            text, self._text = self._text, None
            self._pasted(" ".join(filter(None, text.split("\n"))))
        elif isinstance(key, str) and len(self._text) < MAX_PASTE:
            self._text += {"enter": "\n", "tab": " "}.get(key, key if len(key) == 1 else "")
        return True
