"""The player's terminal, as SSH describes it and as urwid draws on it."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import urwid

from marias.frontends.ssh.internals import close_resize_pipe

MAX_COLUMNS, MAX_ROWS = 300, 100
USUAL_COLUMNS, USUAL_ROWS = 80, 24
LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")
VARIABLES = frozenset({*LOCALE_VARIABLES, "LC_MESSAGES", "LANGUAGE", "COLORTERM", "NO_COLOR"})
"""No other is taken. TERMINFO, for one, would name a folder of the server."""


@dataclass
class Terminal:
    term: str = ""
    size: tuple[int, int] = (USUAL_COLUMNS, USUAL_ROWS)
    environ: dict[str, str] = field(default_factory=dict)

    def resize(self, columns: int, rows: int) -> None:
        """A client that does not know its size says zero."""
        self.size = min(columns or USUAL_COLUMNS, MAX_COLUMNS), min(rows or USUAL_ROWS, MAX_ROWS)

    @property
    def ascii_only(self) -> bool:
        """Many clients send no locale, and nearly all of those have UTF-8."""
        locale = next(filter(None, map(self.environ.get, LOCALE_VARIABLES)), "UTF-8")
        return not re.search("utf-?8", locale, re.IGNORECASE)


class RemoteScreen(urwid.display.raw.Screen):
    """It reads no descriptor: keys are handed to `take`."""

    def __init__(self, terminal: Terminal, send: Callable[[bytes], None]) -> None:
        self._terminal, self._send = terminal, send
        self._frame: list[str] = []
        self._parse: Callable[[list[int]], object] | None = None
        no_keyboard: Any = None
        super().__init__(
            no_keyboard,
            io.StringIO(),
            bracketed_paste_mode=True,
            focus_reporting=False,
            install_signal_handlers=False,
        )
        # So far urwid has gone by the server's own environment.
        found = urwid.display.raw.detect_terminal_properties(terminal.term, terminal.environ)
        self.term = terminal.term
        self.set_terminal_properties(found.colors, found.fg_bright_is_bold, found.has_underline)
        self.back_color_erase = found.back_color_erase
        self.bg_bright_is_blink = found.bg_bright_is_blink

    def take(self, typed: bytes) -> None:
        if self._parse is not None:
            # What is available is the start of a key whose end had not come yet.
            self._parse([*self.get_available_raw_input(), *typed])

    def resized(self) -> None:
        self.notify_resize()
        self.take(b"")

    def close(self) -> None:
        close_resize_pipe(self)

    def get_cols_rows(self) -> tuple[int, int]:
        return self._terminal.size

    def hook_event_loop(self, event_loop: urwid.EventLoop, callback: Callable[..., Any]) -> None:
        self._parse = event_loop.handle_exit(  # type: ignore[attr-defined]
            lambda codes: self.parse_input(event_loop, callback, codes)
        )

    def unhook_event_loop(self, event_loop: urwid.EventLoop) -> None:
        super().unhook_event_loop(event_loop)
        self._parse = None

    def write(self, data: str) -> None:
        self._frame.append(data)

    def flush(self) -> None:
        frame, self._frame = self._frame, []
        self._send("".join(frame).encode(errors="replace"))
