"""The servers that run inside the client: for a game against bots, or for the local network."""

import re
import socket
from dataclasses import dataclass
from typing import IO, Any

from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.endpoints import TCP4ClientEndpoint

from marias.client.connection.daily import OFFLINE_KEY
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.settings.files import data_folder, lock
from marias.protocol.content import DEFAULT_PORT, DEFAULT_WEB_PORT
from marias.text.i18n import _

MAX_SIDE_BY_SIDE = 32

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_KEY = re.compile(r"(practice|hosted)/[\w.-]+")


@dataclass(frozen=True)
class EmbeddedServers:
    """A server's key is its data folder. Each client takes the first one that no other has."""

    reactor: Any
    bot_delay: float | None = None
    port: int | None = None
    """For hosting. With `None`, the usual port if it is free, or else any."""
    interface: str = _EVERYWHERE
    web_port: int | None = None
    """As `port`, for browsers."""

    def solo(self, game: str) -> ServerTarget:
        """The folder keeps the name under which earlier releases stored these games."""
        return self._first_free(f"practice/{game}-")

    def daily(self) -> ServerTarget:
        """There is only one, since a second would allow a second try."""
        return self._start_alone(OFFLINE_KEY)

    def host(self) -> ServerTarget:
        return self._first_free("hosted/")

    def reopen(self, key: str) -> ServerTarget | None:
        return self._start_alone(key) if _KEY.fullmatch(key) else None

    def _start_alone(self, key: str) -> ServerTarget:
        if held := _claim(key):
            return self._start(key, held)
        raise Unavailable(_("That game is open in another window."))

    def _first_free(self, prefix: str) -> ServerTarget:
        for number in range(1, MAX_SIDE_BY_SIDE + 1):
            if held := _claim(f"{prefix}{number}"):
                return self._start(f"{prefix}{number}", held)
        raise Unavailable(_("Too many games are open in other windows."))

    def _start(self, key: str, held: IO[bytes]) -> ServerTarget:
        # The server's modules take a while to load, and a client that only connects needs none.
        from twisted.python.usage import UsageError

        from marias import tap

        solo = key.startswith("practice/")
        interface = _LOOPBACK if solo else self.interface
        port = 0 if solo else self._port_to_host_on(self.port, DEFAULT_PORT)
        flags = [
            "--data",
            str(data_folder() / key),
            "--listen",
            f"tcp:{port}:interface={interface}",
        ]
        if self.bot_delay is not None:
            flags += ["--bot-delay", str(self.bot_delay)]
        if not solo:
            web_port = self._port_to_host_on(self.web_port, DEFAULT_WEB_PORT)
            flags += ["--announce", "--web", f"tcp:{web_port}:interface={interface}"]
        try:
            options = tap.Options()
            options.parseOptions(flags)
            server = tap.makeService(options)
            server.startService()
        except (UsageError, tap.StartError) as error:
            held.close()
            raise _cannot_start(error) from None

        # One person plays here, also in the deals that were stored before devices had keys.
        server.hall.login.trusts_names = solo

        def stop() -> Deferred[None]:
            return maybeDeferred(server.stopService).addBoth(lambda _: held.close())

        port = server.ports.plain_tcp("listen")[0].port
        host = _host_for_others(interface)
        address = host if port == DEFAULT_PORT else f"{host}:{port}"
        web = server.ports.plain_tcp("web")
        invitation = _("Others join under Game > Connect, or with: marias connect {address}")
        return ServerTarget(
            key,
            _("bots") if solo else address,
            TCP4ClientEndpoint(
                self.reactor, _LOOPBACK if interface == _EVERYWHERE else interface, port
            ),
            confidential=True,
            invitation="" if solo else invitation.format(address=address),
            page=f"http://{host}:{web[0].port}/" if web else "",
            solo=solo,
            close=stop,
        )

    def _port_to_host_on(self, chosen: int | None, usual: int) -> int:
        if chosen is not None:
            return chosen
        try:
            socket.create_server((self.interface, usual)).close()
        except OSError:
            return 0
        return usual


def _cannot_start(cause: Exception) -> Unavailable:
    return Unavailable(_("The server cannot start: {cause}").format(cause=cause))


def _claim(key: str) -> IO[bytes] | None:
    try:
        return lock(data_folder() / f"{key}.lock")
    except BlockingIOError:
        return None
    except OSError as error:
        problem = _("Games cannot be saved in {folder}: {cause}")
        raise Unavailable(problem.format(folder=data_folder(), cause=error.strerror)) from None


def _host_for_others(host: str) -> str:
    if host == _EVERYWHERE:
        from marias.server.lan import LanError
        from marias.server.lan.interfaces import chosen_interfaces, offered_addresses

        try:
            host = offered_addresses(chosen_interfaces())[0]
        except LanError:
            host = socket.gethostname()
    return host
