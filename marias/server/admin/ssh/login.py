"""Which administrator is at the door. The key decides, and the user name counts for nothing."""

from collections.abc import Mapping

from twisted.logger import Logger

from marias.frontends.ssh.login import KeyOffer, SshLogin
from marias.server.admin.audit import Administrator
from marias.server.admin.evaluator import Shell
from marias.server.admin.ssh.session import AdminSession


class AdminLogin(SshLogin):
    methods = b"publickey"
    _log = Logger()

    def __init__(self, authorized: Mapping[str, str], shell: Shell) -> None:
        super().__init__()
        self._authorized, self._shell = authorized, shell
        self._offered: dict[str, None] = {}
        self._is_in = False

    async def answer_key(self, user: bytes, offer: KeyOffer) -> None:
        self._offered[offer.fingerprint] = None
        comment = self._authorized.get(offer.fingerprint)
        if comment is not None and offer.signature is None:
            self.ask_to_sign(offer)
        elif comment is not None and offer.is_proved():
            self._is_in = True
            identity = f"{offer.fingerprint} {comment}".rstrip()
            who = Administrator(identity, f"from {self.transport.address}")
            self.admit(lambda: AdminSession(self._shell.open(who)))
        else:
            self.refuse()

    def serviceStopped(self) -> None:
        if not self._is_in:
            self._log.warn(
                "The manhole did not let in {address}, which offered {keys}",
                address=self.transport.address,
                keys=", ".join(self._offered) or "no key",
            )
