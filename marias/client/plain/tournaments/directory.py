"""The ways to a tournament: the list, the history, a link, and making a new one."""

from collections.abc import Callable
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.offers import USUAL_MATCH
from marias.client.connection.session import ClientSession
from marias.client.plain.account import register
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.lobby import MAX_LISTED
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu
from marias.client.plain.tournaments.creation import NewTournament
from marias.client.plain.tournaments.menu import TournamentMenu
from marias.client.plain.waiting import PendingReplies
from marias.client.settings.settings import SettingsStore
from marias.games.spelling import fold
from marias.presenters.tournament import list_row
from marias.presenters.tournament_actions import tournament_code
from marias.protocol import replies
from marias.protocol import tournament as lines
from marias.text.i18n import _


class TournamentDirectory:
    def __init__(
        self,
        console: Console,
        session: ClientSession,
        lobby: LobbyModel,
        store: SettingsStore,
        pending: PendingReplies,
        menu: TournamentMenu,
        back: Callable[[], None],
    ) -> None:
        self._console, self._session, self._lobby = console, session, lobby
        self._pending, self._menu, self._back = pending, menu, back
        self._new = NewTournament(console, lobby, store, self._create, self.show)

    def vocabulary(self) -> list[TypedCommand]:
        organise = _("make a tournament with these terms")
        return [
            TypedCommand("tournaments", _("list the tournaments, or make one"), self.show),
            TypedCommand("organise GAME [KEY=VALUE ...]", organise, self._organise),
            *self._menu.vocabulary(),
        ]

    def show(self) -> None:
        others = [
            MenuItem(_("New tournament"), self._begin),
            MenuItem(_("Tournament by its code or link"), self._ask_for_code),
            MenuItem(_("Finished tournaments"), self._show_past),
        ]
        self._list(lines.ListTournaments(), others, self._back)

    def _show_past(self) -> None:
        self._list(lines.ListPastTournaments(), [], self.show)

    def _list(
        self, command: lines.TournamentCommand, first: list[MenuItem], back: Callable[[], None]
    ) -> None:
        def offer(start: int, options: list[MenuItem]) -> None:
            end = start + MAX_LISTED
            more = [MenuItem(_("More"), partial(offer, end, options))] * (end < len(options))
            question = _("Which tournament?") if options else _("There are no such tournaments.")
            page = [*first, *options[start:end], *more, MenuItem(_("Back"), back)]
            self._console.ask(NumberedMenu(question, page))

        def take(reply: list[replies.Reply]) -> None:
            keys = dict.fromkeys(it.id for it in reply if isinstance(it, lines.TournamentIs))
            models = filter(None, map(self._session.tournaments.known.get, keys))
            rows = [list_row(it, self._lobby.title_of(it.summary.game)) for it in models]
            rows.sort(key=lambda row: not row.role)
            labels = {row.id: row.text.replace(" · ", "; ") for row in rows}
            offer(0, [MenuItem(labels[key], partial(self._menu.open, key)) for key in labels])

        self._session.ask(command, *self._pending.expect(take), lines.TournamentEnd)

    def _ask_for_code(self) -> None:
        def take(typed: str) -> None:
            self._menu.open(code) if (code := tournament_code(typed)) else self.show()

        question = _("Type the tournament's code or link, or nothing to go back.")
        self._console.ask(Blank(question, take))

    def _begin(self) -> None:
        def go_on() -> None:
            self._new.show() if self._session.registered else self.show()

        if self._session.registered:
            go_on()
        else:
            self._console.say(_("An organiser needs a registered name."))
            register(self._console, self._session, self._pending, go_on)

    def _organise(self, typed: str) -> None:
        game, *settings = typed.split() or [""]
        if (game := fold(game)) not in self._lobby.offers:
            raise Mistyped(_("The games are: {games}.").format(games=", ".join(self._lobby.offers)))
        self._create(lines.CreateTournament(game, (*USUAL_MATCH.named(), *settings)), lambda: None)

    def _create(self, command: lines.CreateTournament, refused: Callable[[], None]) -> None:
        def tell(reply: list[replies.Reply]) -> None:
            for made in reply:
                if isinstance(made, lines.TournamentCreated):
                    text = _("The tournament is made. Its code is {code}")
                    self._console.say(text.format(code=made.id))
                    self._menu.open(made.id)

        self._session.ask(command, *self._pending.expect(tell, refused))
