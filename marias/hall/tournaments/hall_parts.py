"""The parts of the hall that tournaments use."""

from typing import NamedTuple

from marias.hall.lobby.lobby import Lobby
from marias.hall.moderation.sanctions import SanctionKind, Sanctions
from marias.hall.players.session import Session
from marias.hall.players.sessions import Sessions
from marias.hall.services import Services
from marias.protocol.content import name_key


class HallParts(NamedTuple):
    services: Services
    sessions: Sessions
    lobby: Lobby
    sanctions: Sanctions

    @property
    def is_held_up(self) -> bool:
        """Whether no table can be opened just now."""
        return self.lobby.draining or self.services.store.trouble is not None

    def is_banned(self, name: str) -> bool:
        return self.sanctions.find(SanctionKind.NAME, name_key(name)) is not None

    def session_of(self, name: str, player_id: str | None) -> Session | None:
        """Not that of somebody else who has the name now."""
        session = self.sessions.find(name)
        return session if session is not None and session.player_id == player_id else None
