"""All that the client takes from the program that runs it."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from twisted.internet.interfaces import IReactorTime

from marias.client.connection.address import Address
from marias.client.connection.offers import OfferedGame
from marias.client.connection.target import ServerTarget, Unavailable
from marias.client.look import Library, load_library
from marias.client.settings.learning import LearningStore
from marias.client.settings.saved_sessions import SavedSession, SavedSessions
from marias.client.settings.settings import SavedServer, SettingsStore
from marias.games.game import AnyGame
from marias.games.options import Options
from marias.protocol.table_model import Bots
from marias.text.i18n import _


class NearbyServer(NamedTuple):
    server: SavedServer
    player: str = ""
    game: str = ""
    """With `player`, what is played there and who hosts it, if the server says so."""


Search = Callable[[Callable[[Sequence[NearbyServer]], None]], Callable[[], object]]
"""Starts to report the servers on the local network, and returns the way to stop."""


class OwnServers(Protocol):
    """Servers inside the client's process. Each method starts one, or raises `Unavailable`."""

    def solo(self, game: str) -> ServerTarget: ...

    def daily(self) -> ServerTarget: ...

    def host(self) -> ServerTarget: ...

    def reopen(self, key: str) -> ServerTarget | None:
        """`None` if the key is not that of such a server."""


@dataclass(frozen=True)
class ClientEnvironment:
    """The defaults touch no file and no network. What is `None` is not offered to the player."""

    clock: IReactorTime
    games: Mapping[str, AnyGame]
    settings: SettingsStore = field(default_factory=SettingsStore)
    saved_sessions: SavedSessions = field(default_factory=SavedSessions)
    learning: LearningStore = field(default_factory=LearningStore)
    library: Library = field(default_factory=load_library)
    ascii_terminal: bool = False
    default_name: str = ""
    ssh_key: str | None = None
    """Over SSH, the fingerprint of the player's key, which is empty if they have offered none."""
    reach: Callable[[Address], ServerTarget] | None = None
    own_servers: OwnServers | None = None
    own_bots: Mapping[str, Bots] = field(default_factory=dict)
    """What those servers have, by game."""
    search: Search | None = None
    suspend: Callable[[], object] | None = None
    """Hands the terminal back to the shell until the player returns."""
    terms: type[Options] = Options
    """The options that every table has, whatever its game."""

    @property
    def player_name(self) -> str:
        return self.settings.current.name or self.default_name

    def own_offer(self, game: AnyGame, terms: Options) -> OfferedGame:
        return OfferedGame.of(game, terms, self.own_bots.get(game.name, Bots()))

    def unfinished_games(self) -> dict[SavedSession, tuple[str, str, str]]:
        """Each with its game, its server and the player's name, as they are shown."""
        titles = {name: _(game.title) for name, game in self.games.items()}
        return {
            saved: (titles.get(saved.game, saved.game), saved.title, saved.name)
            for saved in self.saved_sessions.unheld()
            if saved.game
        }

    def target_of(self, saved: SavedSession) -> ServerTarget:
        """Raises `Unavailable`."""
        if target := self.own_servers and self.own_servers.reopen(saved.target):
            return target
        if self.reach:
            with contextlib.suppress(ValueError):
                return self.reach(Address.parse(saved.target))
        raise Unavailable(_("{server} cannot be reached.").format(server=saved.title))
