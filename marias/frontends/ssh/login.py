"""Who is at the door. Everyone gets in; a key decides only whether they bring a token.

A guest is never asked to sign, since that could mean a prompt for a passphrase. The key that
they offer is noted, and they must sign with it only to take their seat back.
"""

from typing import TYPE_CHECKING, Any

from twisted.conch.ssh import userauth
from twisted.conch.ssh.common import NS, getNS
from twisted.conch.ssh.service import SSHService
from twisted.conch.ssh.transport import DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
from twisted.internet.defer import Deferred, DeferredLock

from marias.frontends.ssh import keys
from marias.frontends.ssh.player import Identity
from marias.games import Refusal
from marias.hall.accounts import LONGEST_PASSWORD
from marias.wire.text import MAX_NAME, printable

if TYPE_CHECKING:
    from marias.frontends.ssh.transport import Transport

MAX_REQUESTS = 50
METHODS = b"publickey,keyboard-interactive,password"


class Login(SSHService):
    name = b"ssh-userauth"
    transport: "Transport"

    def __init__(self) -> None:
        self._requests = 0
        self._first_key = ""
        self._in_order = DeferredLock()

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

    async def _answer(self, request: bytes) -> None:
        user, _service, method, details = getNS(request, 3)
        # A name is shorter once its accents are composed.
        name = printable(user.decode(errors="replace"))[: 2 * MAX_NAME]
        if method == b"publickey":
            await self._answer_key(name, request, details)
        elif method == b"keyboard-interactive":
            self._admit(Identity(name, self._first_key))
        elif method == b"password":
            typed = getNS(details[1:])[0].decode(errors="replace")[:LONGEST_PASSWORD]
            password = typed if self.transport.house.reception.is_claimed(name) else ""
            self._admit(Identity(name, self._first_key, password=password))
        else:
            self._refuse()

    async def _answer_key(self, name: str, request: bytes, details: bytes) -> None:
        reception = self.transport.house.reception
        is_signed = bool(details[0])
        algorithm, blob, tail = getNS(details[1:], 2)
        if (key := keys.offered_key(algorithm, blob)) is None:
            self._refuse()
            return
        fingerprint = keys.fingerprint(key)
        self._first_key = self._first_key or fingerprint
        if not reception.is_claimed(name):
            self._admit(Identity(name, self._first_key))
        elif not is_signed and await reception.owner_of_key(name, fingerprint):
            self._reply(userauth.MSG_USERAUTH_PK_OK, NS(algorithm) + NS(blob))
        elif is_signed and keys.has_signed(
            key, algorithm, getNS(tail)[0], self._signed_part(request.removesuffix(tail))
        ):
            await self._log_in(name, fingerprint)
        else:
            self._refuse()

    def _signed_part(self, request: bytes) -> bytes:
        assert self.transport.sessionID is not None
        return NS(self.transport.sessionID) + bytes([userauth.MSG_USERAUTH_REQUEST]) + request

    async def _log_in(self, name: str, fingerprint: str) -> None:
        try:
            token = await self.transport.house.reception.token_for_key(name, fingerprint)
        except Refusal:
            token = None
        if token is None:
            self._refuse()
        else:
            self._admit(Identity(name, fingerprint, token))

    def _admit(self, identity: Identity) -> None:
        if self.transport.service is self:
            self._reply(userauth.MSG_USERAUTH_SUCCESS, b"")
            self.transport.admit(identity)

    def _refuse(self) -> None:
        self._reply(userauth.MSG_USERAUTH_FAILURE, NS(METHODS) + b"\0")

    def _reply(self, kind: int, payload: bytes) -> None:
        if self.transport.service is self:
            self.transport.sendPacket(kind, payload)
