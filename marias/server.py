"""The running server: its ports, its data folder, its threads and the hall, started in order."""

import contextlib
import os
import pkgutil
import random
import re
import resource
import signal
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path
from typing import Any

from twisted.application.service import IService, MultiService
from twisted.internet.defer import Deferred, gatherResults, maybeDeferred
from twisted.internet.endpoints import serverFromString
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias import __version__
from marias.admin import SOCKET_NAME
from marias.admin.manhole import Manhole
from marias.admin.names import admin_namespace
from marias.bots.solver import IMPLEMENTATION
from marias.frontends.flags import LINE, Listening
from marias.frontends.gateway import HallGateway
from marias.frontends.line.factory import LineFactory
from marias.hall.config import HallConfig
from marias.hall.hall import Hall
from marias.hall.venue import Venue
from marias.lan.announce import Announcer
from marias.plugin import Catalog
from marias.store.database import StoreError, lock_folder, open_for_writing
from marias.store.sqlite import SqliteStore
from marias.workers import Workers

BACKLOG = 1024
SPARE_FILES = 150
"""For the store, the manhole and connections that are being turned away."""


class StartError(Exception):
    """Why the server cannot start, in one line."""


@dataclass(frozen=True)
class ServerConfig:
    catalog: Catalog
    hall: HallConfig
    front_ends: Sequence[Listening]
    data: Path
    max_players: int
    announce: bool


class Server(MultiService):
    _log = Logger()

    def __init__(self, reactor: Any, config: ServerConfig) -> None:
        super().__init__()
        self._reactor, self._config = reactor, config
        self._lock: int | None = None
        self._front = LineFactory(reactor, min(config.max_players, _most_connections()))
        self.ports_by_front_end: dict[str, list[Any]] = {}

    @property
    def ports(self) -> list[Any]:
        """Those of the line protocol."""
        return self.ports_by_front_end.get(LINE, [])

    def claim(self, owner: tuple[int, int] | None = None) -> None:
        """Take the ports and the folder, which is all that is likely to fail.

        Under twistd this runs before the fork, while an error can still reach the terminal, and
        before privileges are dropped. `owner` is the user and group that it will drop to.
        """
        try:
            for listening in self._config.front_ends:
                self._open(listening)
            self._claim_folder(owner)
        except (StartError, StoreError) as error:
            self._release()
            raise StartError(str(error)) from None

    def startService(self) -> None:
        if self._lock is None:
            self.claim()
        reactor, config = self._reactor, self._config
        self._workers = workers = Workers(reactor)
        self._store = SqliteStore(config.data, reactor, workers.writing, workers.reading)
        venue = Venue(
            catalog=config.catalog,
            config=config.hall,
            clock=reactor,
            random=random.SystemRandom(),
            store=self._store,
            hashing=workers.hashing,
            thinking=workers.thinking,
            reviewing=workers.reviewing,
        )
        self.hall = Hall(venue)
        self._front.hall = self.hall
        self.hall.open()
        # Whoever runs this server, twistd or the client, knows what else to wind up on SIGTERM.
        namespace = admin_namespace(self.hall, lambda: signal.raise_signal(signal.SIGTERM))
        Manhole(config.data / SOCKET_NAME, namespace).setServiceParent(self)
        tcp = [port.getHost() for port in self.ports if hasattr(port.getHost(), "port")]
        if config.announce and tcp:
            outward = min(tcp, key=lambda address: ip_address(address.host).is_loopback)
            Announcer(outward.port, outward.host).setServiceParent(self)
        super().startService()
        workers.start()
        self._log.info("The strong bots use the solver in {language}", language=IMPLEMENTATION)
        self._log.info(
            "marias {version} serves {games} from {data}, with {tables} tables restored",
            version=__version__,
            games=", ".join(config.catalog),
            data=str(config.data),
            tables=len(self.hall.lobby.tables),
        )

    def stopService(self) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        if not self.running:
            return
        children = super().stopService()
        await self.hall.close()
        await gatherResults([children, self._front.close_all(), self._close_ports()])
        self._workers.stop()
        self._store.close()
        self._release()

    def _open(self, listening: Listening) -> None:
        name = listening.front_end.name
        gateway = HallGateway(self._reactor, self._config.data, self._front)
        try:
            factory = pkgutil.resolve_name(listening.front_end.build)(gateway, listening.settings)
        except (ImportError, OSError, ValueError) as error:
            raise StartError(f"--{name}: {error}") from None
        if IService.providedBy(factory):
            factory.setServiceParent(self)
        ports = self.ports_by_front_end[name] = []
        for description in listening.endpoints:
            ports.append(self._listen(f"--{name} {description}", description, factory))

    def _listen(self, flag: str, description: str, factory: Any) -> Any:
        outcomes: list[Any] = []
        try:
            endpoint = serverFromString(self._reactor, _with_backlog(description))
        except Exception as error:
            # Each kind of endpoint has a parser of its own, which may raise anything.
            raise StartError(f"{flag} is not an endpoint: {error}") from None
        maybeDeferred(endpoint.listen, factory).addBoth(outcomes.append)
        if not outcomes:
            raise StartError(f"{flag} does not start listening at once")
        if isinstance(outcome := outcomes[0], Failure):
            cause = getattr(outcome.value, "socketError", outcome.value)
            raise StartError(f"{getattr(cause, 'strerror', None) or cause}: {flag}")
        return outcome

    def _claim_folder(self, owner: tuple[int, int] | None) -> None:
        folder = self._config.data
        if owner is not None:
            # The user may not be able to make it. If this fails too, locking names the cause.
            with contextlib.suppress(OSError):
                folder.mkdir(mode=0o700, parents=True)
                os.chown(folder, *owner)
        with _acting_as(owner):
            self._lock = lock_folder(folder)
            open_for_writing(folder).close()

    def _close_ports(self) -> Deferred[Any]:
        ports = [port for each in self.ports_by_front_end.values() for port in each]
        self.ports_by_front_end = {}
        return gatherResults([maybeDeferred(port.stopListening) for port in ports])

    def _release(self) -> None:
        self._close_ports()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _most_connections() -> int:
    """Raise the limit on open files as far as it goes, and say how many players fit under it."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Some systems call the hard limit infinite, and refuse to go that far.
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if soft == resource.RLIM_INFINITY else max(soft // 2, soft - SPARE_FILES)


def _with_backlog(description: str) -> str:
    """Twisted's default of 50 would turn players away when they all come back after a restart."""
    if re.match(r"(tcp6?|ssl|unix):", description) and "backlog=" not in description:
        return f"{description}:backlog={BACKLOG}"
    return description


@contextlib.contextmanager
def _acting_as(owner: tuple[int, int] | None) -> Iterator[None]:
    if owner is None:
        yield
        return
    user, group = os.geteuid(), os.getegid()
    os.setegid(owner[1])
    os.seteuid(owner[0])
    try:
        yield
    finally:
        os.seteuid(user)
        os.setegid(group)
