"""The exchange by which a peer logs in: its limit, its order, and the proof of a key."""

from collections.abc import Callable
from typing import Any, NamedTuple

from twisted.conch.ssh import userauth
from twisted.conch.ssh.common import NS, getNS
from twisted.conch.ssh.keys import Key
from twisted.conch.ssh.service import SSHService
from twisted.conch.ssh.transport import DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
from twisted.internet.defer import Deferred, DeferredLock

from marias.frontends.ssh import keys
from marias.frontends.ssh.channel import SshConnection, SshPeer, SshSession

MAX_REQUESTS = 50


class KeyOffer(NamedTuple):
    """A key that the peer shows. Anyone can show any key, and only a signature proves it theirs."""

    key: Key
    algorithm: bytes
    signature: bytes | None
    """`None` while the peer only asks whether signing would be of use."""
    signed_part: bytes

    @property
    def fingerprint(self) -> str:
        return keys.fingerprint(self.key)

    def is_proved(self) -> bool:
        return self.signature is not None and keys.has_signed(
            self.key, self.algorithm, self.signature, self.signed_part
        )


class SshLogin(SSHService):
    """A subclass answers each request by `admit`, `refuse` or `ask_to_sign`."""

    methods: bytes
    name = b"ssh-userauth"
    transport: SshPeer  # type: ignore[assignment]

    def __init__(self) -> None:
        self._requests = 0
        self._in_order = DeferredLock()

    async def answer_key(self, user: bytes, offer: KeyOffer) -> None:
        raise NotImplementedError

    def answer_other(self, user: bytes, method: bytes, details: bytes) -> None:
        self.refuse()

    def packetReceived(self, messageNum: int, packet: bytes) -> None:
        self._requests += 1
        if self._requests > MAX_REQUESTS:
            self.transport.sendDisconnect(
                DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE, b"too many tries"
            )
        elif messageNum == userauth.MSG_USERAUTH_REQUEST:
            answered: Deferred[Any] = self._in_order.run(self._answer, packet)
            answered.addErrback(self.transport.give_up)
        else:
            self.transport.sendUnimplemented()

    def admit(self, new_session: Callable[[], SshSession]) -> None:
        if self.transport.service is self:
            self._reply(userauth.MSG_USERAUTH_SUCCESS, b"")
            self.transport.setService(SshConnection(new_session))

    def refuse(self) -> None:
        self._reply(userauth.MSG_USERAUTH_FAILURE, NS(self.methods) + b"\0")

    def ask_to_sign(self, offer: KeyOffer) -> None:
        self._reply(userauth.MSG_USERAUTH_PK_OK, NS(offer.algorithm) + NS(offer.key.blob()))

    async def _answer(self, request: bytes) -> None:
        user, _service, method, details = getNS(request, 3)
        if method != b"publickey":
            self.answer_other(user, method, details)
        elif offer := self._offer_in(request, details):
            await self.answer_key(user, offer)
        else:
            self.refuse()

    def _offer_in(self, request: bytes, details: bytes) -> KeyOffer | None:
        algorithm, blob, tail = getNS(details[1:], 2)
        if (key := keys.offered_key(algorithm, blob)) is None:
            return None
        assert self.transport.sessionID is not None
        heading = NS(self.transport.sessionID) + bytes([userauth.MSG_USERAUTH_REQUEST])
        signature = getNS(tail)[0] if details[0] else None
        return KeyOffer(key, algorithm, signature, heading + request.removesuffix(tail))

    def _reply(self, kind: int, payload: bytes) -> None:
        if self.transport.service is self:
            self.transport.sendPacket(kind, payload)
