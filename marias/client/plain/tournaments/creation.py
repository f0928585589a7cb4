"""Setting up a tournament: the game, a ready format, a name, and only then the details."""

from collections.abc import Callable
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.offers import NONE, meant
from marias.client.connection.tournament_offer import FORMAT, TournamentOffer
from marias.client.plain.console import Console
from marias.client.plain.options import OptionsMenu, ask_for_game
from marias.client.plain.prompts import Blank, MenuItem, NumberedMenu
from marias.client.settings.settings import SettingsStore
from marias.presenters.tournament_terms import format_summary
from marias.protocol.tournament import CreateTournament
from marias.text.i18n import _


class NewTournament:
    """`create` gets the command, and the way back to the details in case it is refused."""

    def __init__(
        self,
        console: Console,
        lobby: LobbyModel,
        store: SettingsStore,
        create: Callable[[CreateTournament, Callable[[], None]], None],
        back: Callable[[], None],
    ) -> None:
        self._console, self._lobby, self._store = console, lobby, store
        self._create, self._back = create, back

    def show(self) -> None:
        games = {self._lobby.title_of(game): game for game in self._lobby.offers}
        ask_for_game(self._console, games, self._ask_for_format, None, self._back)

    def _ask_for_format(self, game: str) -> None:
        offer = self._lobby.tournament_offer(game)
        options = [
            MenuItem(
                ": ".join(filter(None, (offer.value_name(FORMAT, name), format_summary(name)))),
                partial(self._ask_for_name, offer, name),
            )
            for name in (*offer.formats, NONE)
        ]
        options.append(MenuItem(_("Back"), self.show))
        self._console.ask(NumberedMenu(_("Which format?"), options))

    def _ask_for_name(self, offer: TournamentOffer, ready: str) -> None:
        def take(name: str) -> None:
            values = offer.with_value(offer.defaults(), FORMAT, ready)
            values["event.name"] = meant(name, "event.name")
            menu = OptionsMenu(
                self._console,
                self._store,
                offer,
                lambda settings: self._create(CreateTournament(offer.name, settings), menu.show),
                self._back,
            )
            menu.show_for_tournament(values)

        self._console.ask(Blank(_("Type the tournament's name, or nothing for none."), take))
