"""Waiting for a shared database's lease, and keeping it. `store.postgres.lease` has the theory."""

import math
import os
import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from marias.store.connection import StoreError
from marias.store.postgres.address import DatabaseAddress
from marias.store.postgres.lease import Lease

LOOK_SECONDS = 0.1
"""With the lease's 25 looks, a takeover begins 2.5 s after the last renewal."""
RENEWAL_SECONDS = 0.25
CUT_OFF_SECONDS = 1.5
"""Without a renewal. A balancer so learns of it before any other server can take over."""
HUNG_SECONDS = 30
"""A server whose reactor stands still for so long lets its lease run out."""
RELEASE_SECONDS = 2
"""How long a stop waits for the database."""


class LeaseKeeper:
    """It works on a thread, so that loading many tables or a long pause does not cost the lease.

    Once it has the lease it calls `serve` in the reactor, with the guard for the store's writes.
    If that fails or the lease is lost, it ends the process.
    """

    _log = Logger()

    def __init__(
        self, reactor: Any, address: DatabaseAddress, serve: Callable[[str], None]
    ) -> None:
        self._reactor, self._lease, self._serve = reactor, Lease(address), serve
        self._stopping = threading.Event()
        self._stopped: Deferred[None] = Deferred()
        self._renewed_at = self._reactor_seen_at = -math.inf
        self._has_trouble = False

    @property
    def is_cut_off(self) -> bool:
        """Whether another server may have taken over without this one knowing."""
        return time.monotonic() - self._renewed_at > CUT_OFF_SECONDS

    def start(self) -> None:
        """A free lease is taken before this returns, so a lone server turns nobody away."""
        self._attempt(self._look)
        is_taken = self._lease.epoch is not None
        # A database that hangs must not keep the process from ending.
        threading.Thread(target=self._run, name="lease", daemon=True).start()
        if is_taken:
            self._taken()
        else:
            self._log.info("Another server holds the database, so this one stands by")

    def stop(self) -> Deferred[None]:
        """Release the lease, so that a standby takes over at once."""
        self._stopping.set()
        return self._stopped.addTimeout(RELEASE_SECONDS, self._reactor, lambda *_: None)

    def _run(self) -> None:
        lease = self._lease
        while lease.epoch is None and not self._stopping.wait(LOOK_SECONDS):
            self._attempt(self._look)
            if lease.epoch is not None:
                self._reactor.callFromThread(self._unless_stopping, self._taken)
        while not self._stopping.wait(RENEWAL_SECONDS):
            if time.monotonic() - self._reactor_seen_at < HUNG_SECONDS:
                self._attempt(self._renew)
        lease.close()
        self._reactor.callFromThread(self._stopped.callback, None)

    def _look(self) -> None:
        began = time.monotonic()
        if self._lease.try_to_take():
            self._renewed_at, self._reactor_seen_at = began, time.monotonic()

    def _renew(self) -> None:
        began = time.monotonic()
        self._reactor.callFromThread(self._note_reactor)
        if self._lease.renew():
            self._renewed_at = began
        else:
            self._reactor.callFromThread(self._unless_stopping, self._lost)

    def _taken(self) -> None:
        try:
            self._serve(self._lease.guard)
        except StoreError as error:
            self._log.error("The tables cannot be loaded: {cause}", cause=error)
            _exit()
        except Exception:
            self._log.failure("The tables cannot be loaded")
            _exit()

    def _lost(self) -> None:
        self._log.error("Another server has taken over, so this one exits")
        _exit()

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except StoreError as error:
            if not self._has_trouble:
                self._log.warn("The database's lease is out of reach: {cause}", cause=error)
            self._has_trouble = True
        else:
            if self._has_trouble:
                self._log.info("The database's lease is in reach again")
            self._has_trouble = False

    def _note_reactor(self) -> None:
        self._reactor_seen_at = time.monotonic()

    def _unless_stopping(self, callback: Callable[[], None]) -> None:
        if not self._stopping.is_set():
            callback()


def _exit() -> NoReturn:
    """As in a crash, for an orderly stop would tell players scores that are out of date."""
    os._exit(os.EX_TEMPFAIL)
