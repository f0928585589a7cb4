"""Telling the local network about a server."""

import secrets
import socket
from collections.abc import Sequence
from functools import partial
from ipaddress import IPv4Interface
from typing import TYPE_CHECKING

from twisted.application.service import Service
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IReactorFromThreads
from twisted.logger import Logger

from marias.lan import SERVICE_TYPE
from marias.lan.interfaces import (
    EVERYWHERE,
    interfaces_serving,
    offered_addresses,
)
from marias.lan.thread import ZeroconfThread
from marias.wire.text import DEFAULT_PORT, printable

if TYPE_CHECKING:
    from zeroconf import Zeroconf

# A DNS label holds 63 bytes. The rest is for the port, and for a number if the name is taken.
_MAX_HOST_BYTES = 48

_log = Logger()


def server_name(hostname: str, port: int) -> str:
    """The machine's name. The port tells apart several servers on one machine."""
    label = printable(hostname).partition(".")[0].encode()[:_MAX_HOST_BYTES]
    name = label.decode(errors="ignore") or "marias"
    return name if port == DEFAULT_PORT else f"{name} ({port})"


class Announcer(Service):
    """Announces the server that listens on `host` and `port`. A failure is only logged."""

    def __init__(self, port: int, host: str = EVERYWHERE) -> None:
        self._port, self._host = port, host
        self._thread: ZeroconfThread | None = None

    def startService(self) -> None:
        from twisted.internet import reactor

        self.running = True
        self._reactor = IReactorFromThreads(reactor)
        choose = partial(interfaces_serving, self._host)
        self._thread = ZeroconfThread(self._reactor, choose, self._register, _log_failure)

    def stopService(self) -> Deferred[None]:
        self.running = False
        thread, self._thread = self._thread, None
        return thread.stop() if thread else succeed(None)

    async def _register(self, zeroconf: "Zeroconf", interfaces: Sequence[IPv4Interface]) -> None:
        from zeroconf import ServiceInfo

        addresses = offered_addresses(interfaces)
        service = ServiceInfo(
            SERVICE_TYPE,
            f"{server_name(socket.gethostname(), self._port)}.{SERVICE_TYPE}",
            port=self._port,
            parsed_addresses=addresses,
            # Under the machine's own name, our goodbye would withdraw the machine's addresses.
            server=f"marias-{secrets.token_hex(6)}.local.",
        )
        broadcast = await zeroconf.async_register_service(service, allow_name_change=True)
        self._reactor.callFromThread(_log_success, service.get_name(), addresses)
        await broadcast


def _log_success(name: str, addresses: Sequence[str]) -> None:
    _log.info("Announced on the LAN as {name} at {at}", name=name, at=", ".join(addresses))


def _log_failure(reason: str) -> None:
    _log.warn("Not announced on the LAN: {reason}", reason=reason)
