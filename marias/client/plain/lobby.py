"""The ways from the lobby to a table."""

from collections.abc import Callable, Sequence
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.offers import USUAL_MATCH, pairs
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.options import OptionsMenu, ask_for_game
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu
from marias.client.plain.table import Send
from marias.client.settings.settings import SettingsStore
from marias.games.spelling import fold
from marias.protocol import commands
from marias.protocol.replies import AdjournedListed, TableListed
from marias.text.i18n import _, ngettext

MAX_LISTED = 20
"""Tables in the menu, and names after `who`."""


class LobbyMenu:
    """Its numbers hold until it is shown again, however the tables change meanwhile."""

    def __init__(
        self, console: Console, send: Send, lobby: LobbyModel, store: SettingsStore
    ) -> None:
        self._store = store
        self._console, self._send, self._lobby = console, send, lobby
        self.further: Callable[[], Sequence[MenuItem]] = tuple
        """They come last, so that the numbers of the tables are the same on every server."""

    def show(self) -> None:
        tables = sorted(self._lobby.tables.values(), key=lambda table: not table.free)
        options = [
            MenuItem(_("New table"), partial(self._choose_game, self._open, self._set_up)),
            MenuItem(_("Quick match"), partial(self._choose_game, self._find, None)),
            MenuItem(_("Invitation"), self._ask_for_code),
            *map(self._way_back_to, [*self._lobby.adjourned.values()][:MAX_LISTED]),
            *map(self._way_to, tables[:MAX_LISTED]),
            *self.further(),
        ]
        self._console.ask(NumberedMenu(_("You are in the lobby. Where to?"), options))

    def vocabulary(self) -> list[TypedCommand]:
        return [
            TypedCommand(
                "new GAME [KEY=VALUE ...]", _("open a table with these rules"), self._create
            ),
            TypedCommand("join TABLE", _("sit down at a table"), partial(self._go, commands.Join)),
            TypedCommand("watch TABLE", _("watch a table"), partial(self._go, commands.Watch)),
            TypedCommand("who", _("who is on the server"), self._tell_players),
        ]

    def _way_to(self, table: TableListed) -> MenuItem:
        text = _("Join {game} with {names}") if table.free else _("Watch {game} with {names}")
        game, names = self._lobby.game_at(table), table.players.replace(",", ", ")
        label = "; ".join((text.format(game=game, names=names), *self._lobby.settings_of(table)))
        command = commands.Join(table.table) if table.free else commands.Watch(table.table)
        return MenuItem(label, partial(self._send, command))

    def _way_back_to(self, match: AdjournedListed) -> MenuItem:
        game, names = self._lobby.game_at(match), match.players.replace(",", ", ")
        text = _("Continue {game} with {names}").format(game=game, names=names)
        label = "; ".join((text, *self._lobby.settings_of(match)))
        return MenuItem(label, partial(self._send, commands.Join(match.table)))

    def _choose_game(
        self, start: Callable[[str], None], set_up: Callable[[str], None] | None
    ) -> None:
        games = {self._lobby.title_of(game): game for game in self._lobby.offers}
        ask_for_game(self._console, games, start, set_up, self.show)

    def _find(self, game: str) -> None:
        self._send(commands.QuickMatch(game))

    def _open(self, game: str, settings: Sequence[str] = ()) -> None:
        # The operator's set, or the player, may have a word on laying down.
        decided = pairs([fold(word) for word in settings]).keys() & {"ruleset", "match.laydown"}
        usual = USUAL_MATCH.named() if self._lobby.has_matches and not decided else ()
        self._send(commands.Create(game, (*usual, *settings)))

    def _set_up(self, game: str) -> None:
        offer, start = self._lobby.offer_of(game), partial(self._open, game)
        OptionsMenu(self._console, self._store, offer, start, self.show).show()

    def _ask_for_code(self) -> None:
        def join(code: str) -> None:
            if code:
                self._console.ask(None)
                self._send(commands.Join("".join(code.split())))
            else:
                self.show()

        self._console.ask(Blank(_("Type the invitation code, or nothing to go back."), join))

    def _create(self, typed: str) -> None:
        game, *settings = typed.split() or [""]
        if (game := fold(game)) not in self._lobby.offers:
            raise Mistyped(_("The games are: {games}.").format(games=", ".join(self._lobby.offers)))
        self._open(game, settings)

    def _go(self, command: Callable[[str], commands.Command], table: str) -> None:
        if len(table.split()) != 1:
            raise Mistyped(_("Name one table, by its number or its invitation code."))
        self._send(command(table))

    def _tell_players(self) -> None:
        total, names = self._lobby.players.total, self._lobby.players.names[:MAX_LISTED]
        count = ngettext("{count} player", "{count} players", abs(total)).format(count=total)
        self._console.say(f"{count}: {', '.join(names)}{', …' * (total > len(names))}")
