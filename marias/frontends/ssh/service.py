"""`--ssh`: the port for players."""

from collections.abc import Mapping
from typing import Any

from marias.client.look import load_library
from marias.frontends.gateway import HallGateway
from marias.frontends.ssh.listener import SshListener
from marias.frontends.ssh.player import ClientServices
from marias.frontends.ssh.player_login import PlayerLogin
from marias.frontends.ssh.transport import Transport
from marias.frontends.ssh.turns import Turns
from marias.hall.players.session import Dismissal
from marias.plugin import find_games
from marias.text.catalogues import LANGUAGES, translations


class SshService(SshListener):
    title = "SSH"
    host_key_name = "ssh_host_ed25519_key"
    max_unsent_bytes = 2**20

    def __init__(self, gateway: HallGateway, settings: Mapping[str, Any]) -> None:
        super().__init__(gateway, settings["ssh-max"], settings["ssh-max-per-address"])
        games = {name: plugin.game for name, plugin in find_games().items()}
        # Reading these at the first visit would hold up every table.
        load_library()
        for language in LANGUAGES:
            translations(language)
        self._services = ClientServices(gateway, games, Turns(gateway.reactor))

    def new_login(self) -> PlayerLogin:
        return PlayerLogin(self._services)

    def reload(self, settings: Mapping[str, Any]) -> None:
        self.most, self.most_an_address = settings["ssh-max"], settings["ssh-max-per-address"]

    def objection_to_address(self, connection: Transport) -> str:
        """A banned address is turned away before it costs a key exchange."""
        try:
            self._services.gateway.lines.hall.moderation.check_welcome(connection.address)
        except Dismissal as dismissal:
            return f"marias: {dismissal}"
        return super().objection_to_address(connection)
