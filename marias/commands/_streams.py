"""Standard input and output for the plain client."""

import codecs
import contextlib
import locale
import os
import queue
import sys
import termios
import threading
from collections.abc import Callable
from typing import Any

MAX_LINE = 4096
"""Bytes. The rest of a longer line is dropped."""

_INPUT, _LOCAL_MODES = 0, 3

Deliver = Callable[[str | None], None]


class StandardStreams:
    """A thread reads, because a reactor cannot watch a file. `broken` hears of a closed output."""

    def __init__(self, reactor: Any) -> None:
        self.typed = os.isatty(_INPUT)
        self.broken: Callable[[], object] = lambda: None
        self._reactor = reactor
        self._encoding = codecs.lookup(locale.getencoding()).name
        self._readers: queue.SimpleQueue[Deliver] = queue.SimpleQueue()
        self._usual_modes: list[Any] | None = None
        threading.Thread(target=self._serve_readers, daemon=True).start()

    def write(self, line: str) -> None:
        try:
            print(line, flush=True)
        except OSError:
            # Python would otherwise fail once more, when it flushes at its exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._reactor.callLater(0, self.broken)

    def read(self, deliver: Deliver) -> None:
        self._readers.put(deliver)

    def hide_typing(self, hidden: bool) -> None:
        with contextlib.suppress(termios.error):
            if hidden and self._usual_modes is None:
                self._usual_modes = termios.tcgetattr(_INPUT)
                modes = list(self._usual_modes)
                modes[_LOCAL_MODES] = modes[_LOCAL_MODES] & ~termios.ECHO | termios.ECHONL
                termios.tcsetattr(_INPUT, termios.TCSANOW, modes)
            elif not hidden and self._usual_modes is not None:
                modes, self._usual_modes = self._usual_modes, None
                termios.tcsetattr(_INPUT, termios.TCSANOW, modes)

    def _serve_readers(self) -> None:
        while True:
            deliver = self._readers.get()
            self._reactor.callFromThread(deliver, self._next_line())

    def _next_line(self) -> str | None:
        try:
            # Without a buffer, there is no lock that this thread could hold at Python's exit.
            with open(_INPUT, "rb", buffering=0, closefd=False) as file:
                line = rest = file.readline(MAX_LINE)
                while len(rest) == MAX_LINE and not rest.endswith(b"\n"):
                    rest = file.readline(MAX_LINE)
        except OSError:
            return None
        encoding = "utf-8" if self._encoding == "ascii" else self._encoding
        return line.decode(encoding, "replace").rstrip("\r\n") if line else None
