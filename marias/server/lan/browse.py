"""Listening for the servers that are announced on the local network."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from ipaddress import IPv4Interface
from typing import TYPE_CHECKING, NamedTuple

from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads
from twisted.logger import Logger

from marias.protocol.content import printable
from marias.server.lan import SERVICE_TYPE
from marias.server.lan.interfaces import chosen_interfaces, nearest
from marias.server.lan.thread import ZeroconfThread

if TYPE_CHECKING:
    from zeroconf import ServiceStateChange, Zeroconf

# Anybody on the network can announce anything, so both are bounded.
MAX_SERVERS = 64
MAX_SERVER_NAME = 63

_LOOKUP_MILLISECONDS = 3000
_LOOKUP_THREADS = 8
"""A server that does not answer must not keep the others off the list."""

_log = Logger()


class FoundServer(NamedTuple):
    name: str
    host: str
    port: int
    player: str = ""
    """Who hosts its first open table, if it says so."""
    game: str = ""


def shown_name(announced: str) -> str:
    """The announced name, fit for a terminal."""
    return _shown(announced[: -len(SERVICE_TYPE) - 1])


def _shown(announced: str) -> str:
    return " ".join(printable(announced).split())[:MAX_SERVER_NAME]


def _log_failure(reason: str) -> None:
    _log.warn("Cannot search the LAN: {reason}", reason=reason)


class Browser:
    """Calls `on_change` with all known servers, sorted, whenever one comes, moves or goes.

    Both callbacks run on the reactor, and never after `stop`.
    """

    def __init__(
        self,
        reactor: IReactorFromThreads,
        on_change: Callable[[list[FoundServer]], None],
        on_failure: Callable[[str], None] = _log_failure,
    ) -> None:
        self._reactor = reactor
        self._on_change = on_change
        self._on_failure = on_failure
        self._thread: ZeroconfThread | None = None

    def start(self) -> None:
        if self._thread:
            return

        def unless_stopped(callback: Callable[..., None], news: object) -> None:
            if self._thread is thread:
                callback(news)

        search = _Search(partial(self._reactor.callFromThread, unless_stopped, self._on_change))
        thread = self._thread = ZeroconfThread(
            self._reactor, chosen_interfaces, search.run, partial(unless_stopped, self._on_failure)
        )

    def stop(self) -> Deferred[None]:
        """Fires when the sockets are closed. There is no need to wait for it."""
        thread, self._thread = self._thread, None
        return thread.stop() if thread else succeed(None)


class _Search:
    """The half of a `Browser` that lives in zeroconf's threads."""

    def __init__(self, report: Callable[[list[FoundServer]], None]) -> None:
        self._report = report
        self._lookups = ThreadPoolExecutor(_LOOKUP_THREADS, "zeroconf lookup")
        self._lock = threading.Lock()
        self._latest: dict[str, object] = {}
        """For each name that is being looked up, the one lookup whose result still counts."""
        self._servers: dict[str, FoundServer] = {}

    def run(
        self, zeroconf: "Zeroconf", interfaces: Sequence[IPv4Interface], stopping: threading.Event
    ) -> None:
        from zeroconf import ServiceBrowser

        self._interfaces = interfaces
        with ServiceBrowser(zeroconf, SERVICE_TYPE, handlers=[self._heard]):
            stopping.wait()
        self._lookups.shutdown(cancel_futures=True)

    def _heard(
        self, zeroconf: "Zeroconf", service_type: str, name: str, state_change: "ServiceStateChange"
    ) -> None:
        key = name.lower()
        with self._lock:
            if state_change is state_change.Removed:
                self._note(key, None)
            elif len(self._latest.keys() | self._servers.keys() | {key}) <= MAX_SERVERS:
                lookup = self._latest[key] = object()
                self._lookups.submit(self._look_up, zeroconf, name, lookup)

    def _look_up(self, zeroconf: "Zeroconf", name: str, lookup: object) -> None:
        key = name.lower()
        server = self._resolve(zeroconf, name) if self._latest.get(key) is lookup else None
        with self._lock:
            if self._latest.get(key) is lookup:
                self._note(key, server)

    def _resolve(self, zeroconf: "Zeroconf", name: str) -> FoundServer | None:
        from zeroconf import Error, IPVersion

        try:
            service = zeroconf.get_service_info(SERVICE_TYPE, name, _LOOKUP_MILLISECONDS)
        except Error:  # The name is not a valid one.
            return None
        if not (service and service.port):
            return None
        host = nearest(service.parsed_addresses(IPVersion.V4Only), self._interfaces)
        if host is None:
            return None
        text = {key.lower(): value or b"" for key, value in service.properties.items()}
        player, game = (text.get(key, b"").decode(errors="replace") for key in (b"player", b"game"))
        return FoundServer(
            shown_name(name) or host, host, service.port, _shown(player), _shown(game)
        )

    def _note(self, key: str, server: FoundServer | None) -> None:
        self._latest.pop(key, None)
        before = self._servers.pop(key, None)
        if server:
            self._servers[key] = server
        if server != before:
            self._report(sorted(self._servers.values()))
