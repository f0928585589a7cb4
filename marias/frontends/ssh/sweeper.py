"""Freeing the memory of clients that have ended."""

import gc

import urwid

CLIENTS_A_SWEEP = 20
"""Each leaves about 0.4 MB, and a full collection stops the server for tens of milliseconds."""


class Sweeper:
    def __init__(self) -> None:
        self._ended = 0

    def client_ended(self) -> None:
        # The cache holds widgets for as long as their canvases live, and the widgets hold those.
        urwid.CanvasCache.clear()
        self._ended += 1
        if self._ended % CLIENTS_A_SWEEP == 0:
            # A client is a web of cycles, and by its own schedule Python would wait for hundreds.
            gc.collect()
