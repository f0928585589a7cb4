"""Telling the local network about a server."""

import secrets
import socket
import threading
from collections.abc import Callable, Sequence
from functools import partial
from ipaddress import IPv4Interface
from typing import TYPE_CHECKING, NamedTuple

from twisted.application.service import Service
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads
from twisted.internet.task import LoopingCall
from twisted.logger import Logger

from marias.protocol.content import DEFAULT_PORT, printable
from marias.server.lan import SERVICE_TYPE
from marias.server.lan.interfaces import EVERYWHERE, interfaces_serving, offered_addresses
from marias.server.lan.thread import ZeroconfThread

if TYPE_CHECKING:
    from zeroconf import Zeroconf

    from marias.hall.lobby.lobby import Lobby

# A DNS label holds 63 bytes. The rest is for the port, and for a number if the name is taken.
_MAX_HOST_BYTES = 48

_SECONDS_BETWEEN_LOOKS = 1

_log = Logger()


class Hosting(NamedTuple):
    """Who has opened a table, and for which game. Both are empty if nobody has."""

    player: str = ""
    game: str = ""


def hosting_in(lobby: "Lobby") -> Hosting:
    """The oldest table that anybody may see."""
    for table in lobby.tables.values():
        if not table.terms.private and (host := table.summary.host):
            return Hosting(host, table.plugin.game.name)
    return Hosting()


def server_name(hostname: str, port: int) -> str:
    """The machine's name. The port tells apart several servers on one machine."""
    label = printable(hostname).partition(".")[0].encode()[:_MAX_HOST_BYTES]
    name = label.decode(errors="ignore") or "marias"
    return name if port == DEFAULT_PORT else f"{name} ({port})"


class Announcer(Service):
    """Announces the server that listens on `host` and `port`. A failure is only logged."""

    def __init__(
        self, port: int, host: str = EVERYWHERE, hosting: Callable[[], Hosting] = Hosting
    ) -> None:
        self._port, self._host = port, host
        self._look_up_hosting, self._hosting = hosting, Hosting()
        self._looking = LoopingCall(self._look)
        self._thread: ZeroconfThread | None = None

    def startService(self) -> None:
        from twisted.internet import reactor

        self.running = True
        self._reactor = IReactorFromThreads(reactor)
        self._looking.start(_SECONDS_BETWEEN_LOOKS)
        choose = partial(interfaces_serving, self._host)
        self._thread = ZeroconfThread(self._reactor, choose, self._register, _log_failure)

    def stopService(self) -> Deferred[None]:
        self.running = False
        if self._looking.running:
            self._looking.stop()
        thread, self._thread = self._thread, None
        return thread.stop() if thread else succeed(None)

    def _look(self) -> None:
        """The hall may be read only on the reactor, so zeroconf's thread is left a copy."""
        self._hosting = self._look_up_hosting()

    def _register(
        self, zeroconf: "Zeroconf", interfaces: Sequence[IPv4Interface], stopping: threading.Event
    ) -> None:
        from zeroconf import ServiceInfo

        addresses = offered_addresses(interfaces)
        described = partial(
            ServiceInfo,
            SERVICE_TYPE,
            port=self._port,
            parsed_addresses=addresses,
            # Under the machine's own name, our goodbye would withdraw the machine's addresses.
            server=f"marias-{secrets.token_hex(6)}.local.",
        )
        name = f"{server_name(socket.gethostname(), self._port)}.{SERVICE_TYPE}"
        service = described(name, properties=_text_record(told := self._hosting))
        zeroconf.register_service(service, allow_name_change=True)
        self._reactor.callFromThread(_log_success, service.get_name(), addresses)
        while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
            if self._hosting != told:
                told = self._hosting
                zeroconf.update_service(described(service.name, properties=_text_record(told)))


def _text_record(hosting: Hosting) -> dict[str, str]:
    """RFC 6763 forbids an empty record, and wants its version first."""
    return {"txtvers": "1"} | {key: value for key, value in hosting._asdict().items() if value}


def _log_success(name: str, addresses: Sequence[str]) -> None:
    _log.info("Announced on the LAN as {name} at {at}", name=name, at=", ".join(addresses))


def _log_failure(reason: str) -> None:
    _log.warn("Not announced on the LAN: {reason}", reason=reason)
