"""What every SSH port has: its connections, their caps, and the host's key."""

import warnings

from twisted.application.service import Service
from twisted.internet.defer import Deferred, succeed
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import Factory
from twisted.logger import Logger

from marias.frontends.gateway import HallGateway
from marias.frontends.ssh import keys
from marias.frontends.ssh.login import SshLogin
from marias.frontends.ssh.transport import Transport

FULL = "marias has no room for more SSH connections. Try again later."
CROWDED = "marias has too many SSH connections from your address."


class SshListener(Factory, Service):
    """A subclass says who gets in, and to what, by its `new_login`."""

    title: str
    """What the log calls this port."""
    host_key_name: str
    max_unsent_bytes: int

    noisy = False
    _log = Logger()

    def __init__(self, gateway: HallGateway, most: int, most_an_address: int) -> None:
        self.clock = gateway.reactor
        self.shares, self.backlogs = gateway.lines.shares, gateway.lines.backlogs
        self._host_key = gateway.data / self.host_key_name
        self.most, self.most_an_address = most, most_an_address
        self._connections: set[Transport] = set()
        self._all_gone: Deferred[None] | None = None
        # Conch names DSA whenever it asks what kind a key is. No such key is accepted here.
        warnings.filterwarnings("ignore", "DSA is deprecated")
        keys.check_host_key(self._host_key)

    def new_login(self) -> SshLogin:
        raise NotImplementedError

    def startService(self) -> None:
        key = keys.host_key(self._host_key)
        self.privateKeys, self.publicKeys = {keys.ED25519: key}, {keys.ED25519: key.public()}
        self._log.info("The {title} host key is {key}", title=self.title, key=keys.fingerprint(key))
        super().startService()

    def stopService(self) -> Deferred[None]:
        super().stopService()
        if not self._connections:
            return succeed(None)
        self._all_gone = Deferred()
        for connection in list(self._connections):
            connection.hang_up()
        return self._all_gone

    def buildProtocol(self, addr: IAddress | None) -> Transport | None:
        return Transport(self) if self.running else None

    def arrived(self, connection: Transport) -> str:
        """Why there is no room for the connection, if there is none."""
        if len(self._connections) >= self.most:
            return FULL
        self._connections.add(connection)
        return ""

    def objection_to_address(self, connection: Transport) -> str:
        """Why a connection that has arrived cannot stay, now that its address is known."""
        there = sum(other.household == connection.household for other in self._connections)
        return CROWDED if there > self.most_an_address else ""

    def left(self, connection: Transport) -> None:
        self._connections.discard(connection)
        if not self._connections and self._all_gone is not None:
            all_gone, self._all_gone = self._all_gone, None
            all_gone.callback(None)
