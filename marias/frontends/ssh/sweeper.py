"""Collecting the clients' garbage, for which the server's own schedule is too lazy."""

import gc

import urwid

CLIENTS_A_SWEEP, ROUNDS_A_SWEEP = 20, 50_000
"""A client leaves about 0.4 MB of cycles, and a full collection holds up the whole server."""


class Sweeper:
    def __init__(self) -> None:
        self._ended = self._rounds = 0

    def round_ended(self) -> None:
        """Left to pile up, the frames of all clients would be searched in one long pause."""
        self._rounds += 1
        # Python starts no full collection by itself while the young objects are kept this few.
        if self._ended >= CLIENTS_A_SWEEP or self._rounds >= ROUNDS_A_SWEEP:
            self._ended = self._rounds = 0
            gc.collect()
        else:
            gc.collect(generation=1)

    def client_ended(self) -> None:
        # The cache holds widgets for as long as their canvases live, and the widgets hold those.
        urwid.CanvasCache.clear()
        self._ended += 1
