"""Which player is at the door. Everyone gets in; a key decides only whether they bring a token.

A new guest is not asked to sign, since that could mean a prompt for a passphrase. The key that
they offer is noted, and they sign with it when they come back for their history or their seat.
"""

from twisted.conch.ssh.common import getNS

from marias.frontends.ssh.login import KeyOffer, SshLogin
from marias.frontends.ssh.player import ClientServices, SshIdentity
from marias.frontends.ssh.player_channel import PlayerSession
from marias.games import Refusal
from marias.hall.login.accounts import LONGEST_PASSWORD
from marias.protocol.content import MAX_NAME, printable


class PlayerLogin(SshLogin):
    methods = b"publickey,keyboard-interactive,password"

    def __init__(self, services: ClientServices) -> None:
        super().__init__()
        self._services = services
        self._first_key = ""

    async def answer_key(self, user: bytes, offer: KeyOffer) -> None:
        name, login = _name_of(user), self._services.login
        self._first_key = self._first_key or offer.fingerprint
        is_known = await login.owner_of_key(name, offer.fingerprint) is not None
        if not is_known and not login.is_claimed(name):
            self._admit_as(SshIdentity(name, self._first_key))
        elif is_known and offer.signature is None:
            self.ask_to_sign(offer)
        elif offer.is_proved():
            await self._log_in(name, offer.fingerprint)
        else:
            self.refuse()

    def answer_other(self, user: bytes, method: bytes, details: bytes) -> None:
        name = _name_of(user)
        if method == b"keyboard-interactive":
            self._admit_as(SshIdentity(name, self._first_key))
        elif method == b"password":
            typed = getNS(details[1:])[0].decode(errors="replace")[:LONGEST_PASSWORD]
            password = typed if self._services.login.is_claimed(name) else ""
            self._admit_as(SshIdentity(name, self._first_key, password=password))
        else:
            self.refuse()

    async def _log_in(self, name: str, fingerprint: str) -> None:
        try:
            login = self._services.login
            token = await login.token_for_key(name, fingerprint, self.transport.address)
        except Refusal:
            token = None
        if token is None:
            self.refuse()
        else:
            self._admit_as(SshIdentity(name, fingerprint, token))

    def _admit_as(self, identity: SshIdentity) -> None:
        self.admit(lambda: PlayerSession(self._services, identity))


def _name_of(user: bytes) -> str:
    # A name is shorter once its accents are composed.
    return printable(user.decode(errors="replace"))[: 2 * MAX_NAME]
