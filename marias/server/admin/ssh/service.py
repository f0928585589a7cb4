"""`--manhole`: the port for administrators."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from twisted.logger import Logger

from marias.frontends.gateway import HallGateway
from marias.frontends.ssh.listener import SshListener
from marias.server.admin.evaluator import Shell
from marias.server.admin.names import admin_namespace
from marias.server.admin.ssh.authorized import read_authorized
from marias.server.admin.ssh.login import AdminLogin

MAX_CONNECTIONS, MAX_AN_ADDRESS = 50, 10
MAX_COMPLAINTS = 10


class SshManhole(SshListener):
    title = "manhole's"
    host_key_name = "manhole_host_ed25519_key"
    max_unsent_bytes = 2**25

    _log = Logger()

    def __init__(self, gateway: HallGateway, settings: Mapping[str, Any]) -> None:
        super().__init__(gateway, MAX_CONNECTIONS, MAX_AN_ADDRESS)
        if settings["manhole-keys"] is None:
            raise ValueError("it needs --manhole-keys FILE, with the keys that may log in")
        self._gateway = gateway
        self._keys_file: Path = settings["manhole-keys"]
        self._logged: list[str] = []
        try:
            read_authorized(self._keys_file)
        except ValueError as error:
            raise ValueError(f"{error}: --manhole-keys {self._keys_file}") from None

    def startService(self) -> None:
        super().startService()
        # The server may be another user by now, who cannot read the file.
        self._authorized()

    def new_login(self) -> AdminLogin:
        return AdminLogin(self._authorized(), self._shell)

    @cached_property
    def _shell(self) -> Shell:
        return Shell(admin_namespace(self._gateway.lines.hall))

    def _authorized(self) -> dict[str, str]:
        """As the file stands now. A fault in it is logged once, and not for every stranger."""
        try:
            comments, complaints = read_authorized(self._keys_file)
        except ValueError as error:
            comments, complaints = {}, [f"nobody can log in: {error}"]
        if complaints != self._logged:
            self._logged = complaints
            for complaint in complaints[:MAX_COMPLAINTS]:
                self._log.warn(
                    "{file}: {complaint}", file=str(self._keys_file), complaint=complaint
                )
        return comments
