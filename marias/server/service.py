"""The running server: its ports, its data folder, its threads and the hall, started in order."""

import contextlib
import functools
import os
import pkgutil
import random
import time
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from twisted.application.service import IService, MultiService
from twisted.internet.defer import Deferred, gatherResults
from twisted.logger import ILogObserver, Logger

from marias import __version__
from marias.bots.solver import IMPLEMENTATION
from marias.frontends.flags import LINE, Listening
from marias.frontends.gateway import HallGateway, ServerRole
from marias.frontends.line.factory import LineFactory
from marias.hall.hall import Hall
from marias.hall.services import Services
from marias.server.admin import SOCKET_NAME
from marias.server.admin.manhole import Manhole
from marias.server.admin.names import admin_namespace
from marias.server.config import ServerConfig, StartError
from marias.server.configfile import RULE_SETS
from marias.server.descriptors import Descriptors
from marias.server.flags import RELOADED
from marias.server.folder import Owner, claim_folder
from marias.server.lan.announce import Announcer, hosting_in
from marias.server.ports import Ports
from marias.server.threads import Threads
from marias.server.workers.link import ValkeyLink
from marias.store.connection import StoreError
from marias.store.retention import Retention
from marias.store.sql_store import SqlStore
from marias.store.sqlite.store import SqliteStore

if TYPE_CHECKING:
    from marias.server.standby import LeaseKeeper

MONITOR = "metrics"
"""The one front end that a standby serves."""
GATHERING_SECONDS = 0.002
"""A commit costs the processor as much as three moves, so a busy server spaces them."""


class ServerService(MultiService):
    _log = Logger()

    def __init__(self, reactor: Any, config: ServerConfig) -> None:
        super().__init__()
        self._reactor, self.config = reactor, config
        self.log_observer: ILogObserver | None = None
        """Takes the place of twistd's own."""
        self._lock: int | None = None
        self._valkey: ValkeyLink | None = None
        self._factories: dict[str, Any] = {}
        self._keeper: LeaseKeeper | None = None
        self._is_standby = config.database is not None
        self._hall_config = config.hall
        self._front = LineFactory(reactor, config.max_players, time.thread_time)
        self._descriptors = Descriptors.raised(reactor)
        self.ports = Ports(reactor, config, self._descriptors, self._front.shares)
        self._set_limits(config)

    def setServiceParent(self, parent: Any) -> None:
        super().setServiceParent(parent)
        if self.log_observer is not None:
            parent.setComponent(ILogObserver, self.log_observer)

    def check(self) -> None:
        """Raises the `StartError`s that can be foreseen without taking a port or the folder."""
        with contextlib.suppress(PermissionError):
            if (data := self.config.data).exists() and not data.is_dir():
                raise StartError(f"not a folder: {data}")
        for listening in self.config.front_ends:
            self._build(listening)
            self.ports.check(listening)

    def claim(self, owner: Owner | None = None) -> None:
        """Take the ports and the folder, which is all that is likely to fail.

        Under twistd this runs before the fork, while an error can still reach the terminal, and
        before privileges are dropped. `owner` is the user and group that it will drop to.
        """
        if self.config.valkey is not None:
            self._valkey = ValkeyLink.checked(self.config.valkey, self.config.catalog)
        try:
            for listening in self.config.front_ends:
                name = listening.front_end.name
                factory = self._factories[name] = self._build(listening)
                self.ports.open(listening, factory, functools.partial(self._serves, name))
            self._adopt_front_ends()
            self._lock = claim_folder(self.config.data, owner, self.config.database)
        except (StartError, StoreError) as error:
            self.ports.close()
            raise StartError(str(error)) from None

    def startService(self) -> None:
        """Front ends start after the hall, because they may use it from their first moment."""
        if self._lock is None:
            self.claim()
        if self.config.database is None:
            self._open_hall()
            super().startService()
            self._log_start()
        else:
            from marias.server.standby import LeaseKeeper

            super().startService()
            self._keeper = LeaseKeeper(self._reactor, self.config.database, self._take_over)
            self._keeper.start()

    def reload(self, config: ServerConfig) -> set[str]:
        """Apply what can change while people play, and name the flags that this covers.

        Raises `StartError`, before any change, for an endpoint that would fail the next start.
        """
        for listening in config.front_ends:
            self.ports.check(listening)
        covered = {RULE_SETS, *(flag.name for flag in RELOADED)}
        self._hall_config = config.hall
        if not self._is_standby:
            self._services.config = config.hall
        self._set_limits(config)
        if self.ports.certificates is not None and config.certificate is not None:
            self.ports.certificates.certificate = config.certificate
            config.certificate.log()
        else:
            covered -= {"tls-cert", "tls-key"}
        for listening in config.front_ends:
            name = listening.front_end.name
            if reload := getattr(self._factories.get(name), "reload", None):
                with self._log.failuresHandled("--{name} has not reloaded", name=name):
                    reload(listening.settings)
                    covered.update(listening.settings)
        return covered

    def stopService(self) -> Deferred[Any]:
        return Deferred.fromCoroutine(self._stop())

    async def _stop(self) -> None:
        if not self.running:
            return
        # The ports close first: whoever connects from now on is for the next server.
        ports, children = self.ports.close(), super().stopService()
        if not self._is_standby:
            await self.hall.close()
        if self._keeper is not None:
            await self._keeper.stop()
        await gatherResults([ports, children, self._front.close_all()])
        if not self._is_standby:
            self._workers.stop()
            self._store.close()
        assert self._lock is not None
        os.close(self._lock)
        self._lock = None

    def _take_over(self, guard: str) -> None:
        self._open_hall(guard)
        self._is_standby = False
        self._adopt_front_ends()
        self._log_start()

    def _role(self) -> ServerRole:
        if self._is_standby:
            return ServerRole.STANDBY
        is_cut_off = self._keeper is not None and self._keeper.is_cut_off
        return ServerRole.CUT_OFF if is_cut_off else ServerRole.ACTIVE

    def _serves(self, front_end: str) -> bool:
        return front_end == MONITOR or not self._is_standby

    def _adopt_front_ends(self) -> None:
        for name, factory in self._factories.items():
            if self._serves(name) and IService.providedBy(factory) and factory.parent is None:
                factory.setServiceParent(self)

    def _add_hall_services(self) -> None:
        config = self.config
        Manhole(config.data / SOCKET_NAME, admin_namespace(self.hall)).setServiceParent(self)
        self.addService(
            Retention(self._reactor, self._store, lambda: self._services.config.keep_days)
        )
        if config.announce and (addresses := self.ports.plain_tcp(LINE)):
            outward = min(addresses, key=lambda address: ip_address(address.host).is_loopback)
            hosting = functools.partial(hosting_in, self.hall.lobby)
            Announcer(outward.port, outward.host, hosting).setServiceParent(self)

    def _log_start(self) -> None:
        config = self.config
        if config.certificate is not None:
            config.certificate.log()
        if self._front.max_players < config.max_players:
            self._log.info(
                "With {files} descriptors there is room for {players} players",
                files=self._descriptors.limit,
                players=self._front.max_players,
            )
        self._log.info("The strong bots use the solver in {language}", language=IMPLEMENTATION)
        self._log.info(
            "marias {version} serves {games} from {data}, with {tables} tables restored",
            version=__version__,
            games=", ".join(config.catalog),
            data=str(config.database or config.data),
            tables=len(self.hall.lobby.tables),
        )

    def _build(self, listening: Listening) -> Any:
        gateway = HallGateway(
            self._reactor, self.config.data, self._front, self._descriptors.for_http, self._role
        )
        try:
            return pkgutil.resolve_name(listening.front_end.build)(gateway, listening.settings)
        except (ImportError, OSError, ValueError) as error:
            raise StartError(f"{listening.origin}: {error}") from None

    def _open_hall(self, guard: str = "") -> None:
        reactor, config = self._reactor, self.config
        self._workers = workers = Threads(
            reactor, self._front.shares, lambda: len(self.hall.sessions), self._valkey
        )
        self._store = self._open_store(workers, guard)
        self._services = Services(
            catalog=config.catalog,
            config=self._hall_config,
            clock=reactor,
            random=random.SystemRandom(),
            store=self._store,
            hashing=workers.hashing,
            thinking=workers.thinking,
            reviewing=workers.reviewing,
            shares=self._front.shares,
        )
        self.hall = self._front.hall = Hall(self._services)
        workers.start()
        self.hall.open()
        self._add_hall_services()

    def _open_store(self, workers: Threads, guard: str) -> SqlStore:
        shared = (self._reactor, workers.writing, workers.reading, GATHERING_SECONDS)
        if self.config.database is None:
            return SqliteStore(self.config.data, *shared)
        from marias.store.postgres.store import PostgresStore

        return PostgresStore(self.config.database, *shared, guard)

    def _set_limits(self, config: ServerConfig) -> None:
        self._front.max_players = min(config.max_players, self._descriptors.for_players)
        self._front.max_per_address = config.max_per_address
