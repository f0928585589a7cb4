"""One SSH connection: its algorithms, and its limits of time and traffic."""

from typing import Any

from twisted.conch.ssh import transport as ssh
from twisted.conch.ssh.common import NS, getNS
from twisted.internet.interfaces import IPushProducer
from twisted.logger import Logger
from twisted.python.failure import Failure
from zope.interface import implementer

from marias.clock import Timer
from marias.frontends.net import sockets
from marias.frontends.net.backlog import Backlog
from marias.frontends.net.intake import Intake
from marias.frontends.ssh.channel import SshConnection
from marias.frontends.ssh.internals import Unlogged, holds_packets_for_key_exchange
from marias.frontends.ssh.keys import ED25519, SIGNATURE_ALGORITHMS
from marias.frontends.ssh.login import SshLogin
from marias.hall.limits.addresses import household_of

LOGIN_SECONDS = 120
"""Time enough to check the host's fingerprint and to unlock a key."""
IDLE_SECONDS = 3600
CLOSING_SECONDS = 2
BYTES_A_SECOND, BURST_SECONDS = 2**14, 4

_log = Logger()


class Transport(Unlogged, ssh.SSHServerTransport):
    ourVersionString = b"SSH-2.0-marias"
    supportedKeyExchanges = [  # noqa: RUF012
        name for name in ssh.SSHServerTransport.supportedKeyExchanges if b"25519" in name
    ]
    supportedPublicKeys = [ED25519]  # noqa: RUF012
    supportedCiphers = [b"aes256-ctr", b"aes128-ctr"]  # noqa: RUF012
    supportedMACs = [b"hmac-sha2-256", b"hmac-sha2-512"]  # noqa: RUF012
    supportedCompressions = [b"none"]  # noqa: RUF012
    factory: Any
    transport: Any

    def __init__(self, listener: Any) -> None:
        self.factory, self._clock = listener, listener.clock
        self._packets, self.channel_backlog = self._new_backlog(), self._new_backlog()
        self._flow = _Flow(self._packets)
        self.household: str | None = None
        """Behind the PROXY protocol, it is known only from the peer's first bytes on."""
        self._closing = False
        self._rested_at = 0.0
        self._deadline = Timer(self._clock, self._time_out)
        self._resumption = Timer(self._clock, lambda: self.intake.release())

    def connectionMade(self) -> None:
        self.address, _ = sockets.origin(self.transport)
        sockets.tune(self.transport)
        self.intake = Intake(self.transport, self.factory.shares, self._take)
        self.transport.registerProducer(self._flow, True)
        self._refusal: str = self.factory.arrived(self)
        self._wait_at_most(CLOSING_SECONDS if self._refusal else LOGIN_SECONDS)
        if not sockets.is_proxied(self.transport):
            self._locate()
        super().connectionMade()

    def connectionLost(self, reason: Failure | None = None) -> None:
        self._closing = True
        super().connectionLost(reason)
        self.service = None
        for held in (self.intake, self._packets, self.channel_backlog):
            held.close()
        self._deadline.stop()
        self._resumption.stop()
        self.factory.left(self)

    def dataReceived(self, data: bytes) -> None:
        if self.household is None:
            self._locate()
        self.intake.feed(data)

    def _take(self, data: bytes) -> None:
        try:
            super().dataReceived(data)
        except Exception:
            self.give_up(Failure())
        else:
            self._slow_down(len(data))

    def dispatchMessage(self, messageNum: int, payload: bytes) -> None:
        if self._refusal:
            # Any earlier, the peer would still be writing, and would miss the reason.
            self.sendDisconnect(ssh.DISCONNECT_TOO_MANY_CONNECTIONS, self._refusal.encode())
        elif not self.transport.disconnecting:
            super().dispatchMessage(messageNum, payload)

    def ssh_SERVICE_REQUEST(self, packet: bytes) -> None:
        """Conch would also start a service before the keys are agreed, or start one afresh."""
        if getNS(packet)[0] != SshLogin.name or not self.isEncrypted("both"):
            self.sendDisconnect(ssh.DISCONNECT_SERVICE_NOT_AVAILABLE, b"no such service")
            return
        self.sendPacket(ssh.MSG_SERVICE_ACCEPT, NS(SshLogin.name))
        if self.service is None:
            self.setService(self.factory.new_login())

    def sendExtInfo(self, extensions: object) -> None:
        """Conch would announce the host key's algorithm as the only one for the peer's keys."""
        super().sendExtInfo([(b"server-sig-algs", b",".join(SIGNATURE_ALGORITHMS))])

    def sendPacket(self, messageType: int, payload: bytes) -> None:
        super().sendPacket(messageType, payload)
        # Packets wait for a full socket, and also for the end of a key exchange.
        is_held = self._flow.is_full or holds_packets_for_key_exchange(self)
        self._packets.resize(self._packets.size + len(payload) if is_held else 0)

    def note_activity(self) -> None:
        self._wait_at_most(IDLE_SECONDS)

    def hang_up(self) -> None:
        session = self.service.session if isinstance(self.service, SshConnection) else None
        if session is not None:
            session.hang_up()
        else:
            self.transport.loseConnection()
        self.close_soon()

    def close_soon(self) -> None:
        self._wait_at_most(CLOSING_SECONDS)
        self._closing = True

    def give_up(self, why: Failure) -> None:
        """Conch's parsers raise whatever they run into, and may quote a password in the message."""
        kind = type(why.value).__name__
        _log.info("Cut off SSH from {address} after {kind}", address=self.address, kind=kind)
        self.abort()

    def abort(self) -> None:
        self.transport.abortConnection()

    def _new_backlog(self) -> Backlog:
        port = self.factory
        return Backlog(port.backlogs, lambda: self.household, self.abort, port.max_unsent_bytes)

    def _locate(self) -> None:
        self.address, _ = sockets.origin(self.transport)
        self.household = household_of(self.address)
        if refusal := self.factory.objection_to_address(self):
            self._refusal = refusal
            self._wait_at_most(CLOSING_SECONDS)
            self.factory.left(self)

    def _slow_down(self, received: int) -> None:
        now = self._clock.seconds()
        self._rested_at = max(self._rested_at, now) + received / BYTES_A_SECOND
        if (wait := self._rested_at - now - BURST_SECONDS) > 0 and not self.transport.disconnecting:
            self.intake.hold()
            self._resumption.start(wait)

    def _wait_at_most(self, seconds: float) -> None:
        if not self._closing:
            self._deadline.start(seconds)

    def _time_out(self) -> None:
        if self._closing:
            self.abort()
        else:
            self.hang_up()


@implementer(IPushProducer)
class _Flow:
    """Hears from the socket whether the peer keeps up."""

    def __init__(self, backlog: Backlog) -> None:
        self._backlog, self.is_full = backlog, False

    def pauseProducing(self) -> None:
        self.is_full = True

    def resumeProducing(self) -> None:
        self.is_full = False
        self._backlog.resize(0)

    stopProducing = resumeProducing
