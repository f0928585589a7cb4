"""This process's terminal, whatever size it reports and whichever program has started us."""

import os
import signal
import termios
from typing import Any

import urwid

from marias.client.terminal.window import MIN_COLUMNS, MIN_ROWS

MAX_COLUMNS, MAX_ROWS = 500, 200
"""A larger terminal is filled only so far, since each frame takes time for every cell."""
_ESCAPE_WAIT = 0.05
"""Seconds within which Esc and the next key count as one, so a quick typist needs it short."""
_LOCAL_MODES = 3


class LocalScreen(urwid.display.raw.Screen):
    """Takes Ctrl+C and Ctrl+Z as keys.

    As signals they would also reach a wrapper such as `make`. That stops at once, and the shell
    takes the terminal back before we have restored it.
    """

    def __init__(self) -> None:
        super().__init__(bracketed_paste_mode=True, focus_reporting=False)
        self.set_input_timeouts(complete_wait=_ESCAPE_WAIT)
        # urwid calls on this handler once it has restored the terminal.
        signal.signal(signal.SIGTSTP, _stop_job)

    def start(self, *arguments: Any, **named: Any) -> Any:
        started = super().start(*arguments, **named)
        modes = termios.tcgetattr(0)
        modes[_LOCAL_MODES] &= ~termios.ISIG
        termios.tcsetattr(0, termios.TCSANOW, modes)
        return started

    def get_cols_rows(self) -> tuple[int, int]:
        """A terminal that does not know its size says zero."""
        columns, rows = super().get_cols_rows()
        self.maxrow = min(rows or MIN_ROWS, MAX_ROWS)
        return min(columns or MIN_COLUMNS, MAX_COLUMNS), self.maxrow


def _stop_job(*_signal: object) -> None:
    """Stop together with any wrapper, for the shell waits for that and not for us."""
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    os.killpg(os.getpgrp(), signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, _stop_job)
