"""The service that owns the manhole's socket."""

import os
from pathlib import Path

from twisted.application.service import Service
from twisted.internet import tcp, unix
from twisted.internet.defer import Deferred, maybeDeferred, succeed
from twisted.internet.error import CannotListenError
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Protocol, ServerFactory
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.server.admin.address import short_address
from marias.server.admin.evaluator import Shell

_OWNER_ONLY = 0o600

_log = Logger()


class Manhole(Service):
    """Offers `namespace` to whoever may open `socket_path`: the server's user, and root.

    The caller holds the lock on the folder, so a socket that is already there is a dead server's.
    """

    def __init__(self, socket_path: Path, namespace: dict[str, object]) -> None:
        self._path = socket_path.absolute()
        self._factory = ManholeFactory(namespace)
        self._port: _Port | None = None

    def startService(self) -> None:
        super().startService()
        try:
            self._port = self._listen()
        except (OSError, CannotListenError) as error:
            # Some file systems cannot hold a socket, and that is no reason to deny people a game.
            cause = getattr(error, "socketError", error)
            _log.error("No manhole at {path}: {cause}", path=self._path, cause=cause)

    def stopService(self) -> Deferred[None]:
        super().stopService()
        port, self._port = self._port, None
        if port is None:
            return succeed(None)
        self._remove_socket()
        for connection in list(self._factory.connections):
            assert connection.transport
            connection.transport.loseConnection()
        return maybeDeferred(port.stopListening)

    def _listen(self) -> "_Port":
        from twisted.internet import reactor

        self._remove_socket()
        with short_address(self._path) as address:
            port = _Port(address, self._factory, mode=_OWNER_ONLY, reactor=reactor)
            # Twisted sets the mode only after binding. The umask covers the moment between.
            umask = os.umask(0o777 & ~_OWNER_ONLY)
            try:
                port.startListening()
            finally:
                os.umask(umask)
        return port

    def _remove_socket(self) -> None:
        if self._path.is_socket():
            self._path.unlink()


class _Port(unix.Port):
    def connectionLost(self, reason: Failure) -> None:
        # `unix.Port` would unlink the address that it bound, which may be a shortcut long gone.
        tcp.Port.connectionLost(self, reason)


class ManholeFactory(ServerFactory):
    noisy = False

    def __init__(self, namespace: dict[str, object]) -> None:
        self._shell = Shell(namespace)
        self.connections: set[Protocol] = set()

    def buildProtocol(self, addr: IAddress | None) -> Protocol:
        # Most servers never see an administrator, and need not wait for Conch to load.
        from marias.server.admin.connection import AdminConnection

        return AdminConnection(self._shell, self.connections)
