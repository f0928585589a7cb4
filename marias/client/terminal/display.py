"""The terminal as the application sees it: keys in, frames out."""

import contextlib
import math
from collections.abc import Callable
from typing import Any

import urwid
from twisted.internet.interfaces import IReactorTime

from marias.client.look import Look
from marias.client.terminal.widgets.paste import PasteFilter
from marias.client.terminal.window import Window

_ATTENTION = 4
"""Seconds after a key or a click for which the player is taken to be looking."""


class _EventLoop(urwid.TwistedEventLoop):
    """Reports an exception, where urwid would only log it and leave a frozen screen."""

    def __init__(self, reactor: Any, crashed: Callable[[Exception], None]) -> None:
        self._crashed = crashed
        super().__init__(reactor, manage_reactor=False)

    def handle_exit(self, f: Callable[..., Any], enable_idle: bool = True) -> Callable[..., Any]:
        def guarded(*arguments: Any, **named: Any) -> None:
            try:
                f(*arguments, **named)
            except Exception as error:
                self._crashed(error)

        return super().handle_exit(guarded, enable_idle)


class Display:
    def __init__(
        self,
        screen: urwid.display.raw.Screen,
        reactor: IReactorTime,
        look: Look,
        interrupted: Callable[[], object],
        crashed: Callable[[Exception], None],
        suspend: Callable[[], object] | None,
    ) -> None:
        self.window = Window(look, self.redraw)
        self._screen = screen
        self._interrupted, self._suspend = interrupted, suspend
        self._paste = PasteFilter(reactor, self.window.paste)
        self._loop = urwid.MainLoop(
            self.window,
            look.palette(),
            screen,
            input_filter=self._take_input,
            event_loop=_EventLoop(reactor, crashed),
        )
        self._running = self._redraw_due = False
        self._title = ""
        self._clock, self._last_input = reactor, -math.inf

    def start(self) -> None:
        self._running = True
        self._loop.start()

    def stop(self) -> None:
        if self._running:
            self._running = False
            # A terminal that has hung up cannot be restored, and need not be.
            with contextlib.suppress(OSError):
                self._loop.stop()

    def redraw(self) -> None:
        """urwid draws after each of its own events, so anything else has to raise one."""
        if self._running and not self._redraw_due:
            self._redraw_due = True
            self._loop.set_alarm_in(0, self._woken)

    def set_look(self, look: Look) -> None:
        self.window.set_look(look)
        self._screen.register_palette(look.palette())
        self._screen.clear()

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self._screen.set_title(self.window.look.text(title))

    def ring(self) -> None:
        """The bell is for a player who has looked away."""
        if self._screen.started and self._clock.seconds() - self._last_input > _ATTENTION:
            self._screen.bell()

    def _woken(self, *_arguments: object) -> None:
        self._redraw_due = False

    def _take_input(self, keys: list[Any], _raw: list[int]) -> list[Any]:
        # One at a time, so that a paste lands where the keys before it have put the focus.
        for key in keys:
            self._last_input = self._clock.seconds()
            if not self._running or self._paste.keeps(key):
                continue
            if key in ("ctrl c", "ctrl \\"):
                self._interrupted()
            elif key == "ctrl z" and self._suspend:
                self._suspend()
            else:
                self._loop.process_input([key])
        return []
