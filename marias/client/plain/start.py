"""The first menu: the ways to a server."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap

from marias.client.connection.address import Address
from marias.client.connection.daily import DailyRequest
from marias.client.connection.news import explained
from marias.client.connection.table_request import SOLO_TERMS, TableRequest
from marias.client.connection.target import ServerTarget
from marias.client.environment import OwnServers
from marias.client.plain.client import PlainClient
from marias.client.plain.course import PlainCourse
from marias.client.plain.options import OptionsMenu, ask_for_game
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu
from marias.client.settings.saved_sessions import SavedSession
from marias.games import Refusal
from marias.games.game import AnyGame
from marias.protocol.commands import Level
from marias.protocol.table_model import Bots
from marias.text.i18n import _


class StartMenu:
    def __init__(
        self, client: PlainClient, servers: OwnServers, reach: Callable[[Address], ServerTarget]
    ) -> None:
        self._client, self._servers, self._reach = client, servers, reach
        self._environment = client.environment
        client.go_home = self.show

    def show(self) -> None:
        course = PlainCourse(self._client)
        options = [
            MenuItem(
                _("Play against bots"),
                partial(self._choose_game, self._choose_level, SOLO_TERMS),
            ),
            MenuItem(_("Host a game"), partial(self._choose_game, self._host, ())),
            MenuItem(_("Connect"), self._choose_server),
            *starmap(self._way_back_to, self._environment.unfinished_games().items()),
            MenuItem(_("Daily deals"), self._play_daily),
            MenuItem(_("Learn Mariáš"), course.show_course),
            MenuItem(_("Practice"), course.practise),
        ]
        self._client.console.ask(NumberedMenu(_("What would you like to do?"), options))

    def _ask(self, question: str, options: Sequence[MenuItem]) -> None:
        self._client.console.ask(NumberedMenu(question, [*options, MenuItem(_("Back"), self.show)]))

    def _choose_game(self, then: Callable[[TableRequest], None], usual: Sequence[str]) -> None:
        environment, console = self._environment, self._client.console
        terms = environment.terms.parse(usual)

        def start(game: AnyGame, settings: Sequence[str]) -> None:
            try:
                request = TableRequest.of(game, settings, terms)
            except Refusal as refusal:
                raise Mistyped(explained(str(refusal))) from None
            then(request._replace(afresh=True))

        def set_up(game: AnyGame) -> None:
            offer = environment.own_offer(game, terms)
            OptionsMenu(
                console, environment.settings, offer, partial(start, game), self.show
            ).show()

        games = {_(game.title): game for game in environment.games.values()}
        ask_for_game(console, games, lambda game: start(game, ()), set_up, self.show)

    def _choose_level(self, request: TableRequest) -> None:
        def play(level: Level) -> None:
            target, name = partial(self._servers.solo, game.name), self._environment.player_name
            self._client.enter(target, name, request=request._replace(bots=level))

        game = request.game
        bots = self._environment.own_bots.get(game.name, Bots())
        levels = [level for level in Level if level in bots.levels]
        options = [MenuItem(_(level.value), partial(play, level)) for level in levels]
        self._ask(_("How well the bots play"), options)

    def _play_daily(self) -> None:
        name = self._environment.player_name
        self._client.enter(self._servers.daily, name, request=DailyRequest())

    def _host(self, request: TableRequest) -> None:
        self._client.ask_name(partial(self._client.enter, self._servers.host, request=request))

    def _choose_server(self) -> None:
        def take(typed: str) -> None:
            if not typed:
                self.show()
                return
            try:
                self._connect(Address.parse(typed))
            except ValueError as error:
                raise Mistyped(str(error)) from None

        blank = Blank(_("Type the server's address, or nothing to go back."), take)
        saved = [
            MenuItem(name, partial(self._connect, address))
            for name, address in self._environment.settings.current.servers
        ]
        other = MenuItem(_("Another server"), partial(self._client.console.ask, blank))
        if saved:
            self._ask(_("Which server?"), [*saved, other])
        else:
            other.choose()

    def _connect(self, address: Address) -> None:
        self._client.ask_name(partial(self._client.enter, partial(self._reach, address)))

    def _way_back_to(self, saved: SavedSession, words: Sequence[str]) -> MenuItem:
        label = f"{_('Continue')}: {', '.join(words)}"
        target = partial(self._environment.target_of, saved)
        return MenuItem(label, partial(self._client.enter, target, saved.name))
