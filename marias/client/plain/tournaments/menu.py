"""One tournament: what can be heard of it, and what can be done about it."""

from collections.abc import Callable
from functools import partial

from marias.client.connection.lobby import LobbyModel
from marias.client.connection.session import ClientSession
from marias.client.connection.tournaments import TournamentWatch
from marias.client.look.writing import spaced
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.prompts import Blank, MenuItem, Mistyped, NumberedMenu
from marias.client.plain.tournaments import reading
from marias.client.plain.tournaments.comparison import offer_comparison
from marias.client.plain.tournaments.export import save_standings
from marias.client.plain.tournaments.form import fill_in
from marias.client.plain.waiting import PendingReplies
from marias.games.message import Message
from marias.presenters import tournament as presenter
from marias.presenters.tournament import TournamentDisplay
from marias.presenters.tournament_actions import TournamentAction, tournament_code
from marias.presenters.tournament_rows import seating_of
from marias.presenters.tournament_terms import terms_in_words
from marias.protocol import commands, replies
from marias.protocol import tournament as lines
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import _

Step = Callable[[TournamentModel], object]


class TournamentMenu:
    """Nothing is followed live: each answer is fetched when it is wanted, so none comes unasked.

    As in the lobby, the numbers of the choices hold until the menu is shown again.
    """

    def __init__(
        self,
        console: Console,
        session: ClientSession,
        lobby: LobbyModel,
        watch: TournamentWatch,
        pending: PendingReplies,
        replay: Callable[[str], None],
        back: Callable[[], None],
    ) -> None:
        self._console, self._session, self._lobby = console, session, lobby
        self._watch, self._pending, self._replay, self._back = watch, pending, replay, back
        self._key = ""
        """The tournament that the commands are about."""
        self._menu: NumberedMenu | None = None
        self._leaders: list[str] = []

    @property
    def is_open(self) -> bool:
        return self._menu is not None and self._console.prompt is self._menu

    def vocabulary(self) -> list[TypedCommand]:
        meaning = _("a tournament's menu; yours without the code")
        words = [TypedCommand("tournament [CODE]", meaning, self.open)]
        if (model := self._session.tournaments.known.get(self._mine())) is None:
            return words
        result = TypedCommand("result [TABLE]", _("enter a table's result"), self._enter_result)
        compare = TypedCommand(
            "compare [ROUND]", _("what others made of your cards"), self._compare
        )
        return [
            *words,
            TypedCommand("standings [all|NAME]", _("the standings"), self._tell_standings),
            TypedCommand("seating [ROUND|all|NAME]", _("who sits where"), self._tell_seating),
            TypedCommand("csv [FILE]", _("save the standings for a spreadsheet"), self._export),
            *[result] * (model.real_cards or not model.settings),
            *[compare] * (model.duplicate or not model.settings),
        ]

    def open(self, code: str = "") -> None:
        def introduce(model: TournamentModel) -> None:
            self._say(*reading.overview(self._display(model)))
            self._offer(model)

        self._fetch(introduce, tournament_code(code))

    def refresh(self) -> None:
        self._fetch(self._offer)

    def after_round(self, key: str) -> None:
        """The player has come from one of its tables, or it is over."""

        def tell(model: TournamentModel) -> None:
            before, self._leaders = self._leaders, [*reading.leaders(self._display(model))]
            self._say(*self._leaders * (self._leaders != before))
            if not self._session.table and (self.is_open or not self._console.prompt):
                self._offer(model, only_changes=self.is_open)

        self._fetch(tell, key)

    def hear(self, message: Message) -> None:
        request = self._session.request
        is_retold = request and isinstance(request.command, lines.ShowTournament)
        news = self._watch.news(message)
        if not (is_retold and isinstance(message, lines.OrganiserSaid | lines.ResultCorrected)):
            self._say(news)
        match message:
            case lines.TournamentOver(key):
                self.after_round(key)
            case lines.TournamentIs(key, stage=lines.Stage.BREAK) if news:
                self.after_round(key)
            case lines.TableDrawn(key) if news:
                self._key = key
                if self._session.tournaments.known[key].real_cards:
                    self._say(_("When your table has finished, type result."))

    def _mine(self) -> str:
        current = self._session.tournaments.current
        return self._key or (current[-1].id if current else "")

    def _fetch(self, then: Step, key: str = "") -> None:
        def take(reply: list[replies.Reply]) -> None:
            told = [it.id for it in reply if isinstance(it, lines.TournamentTermsAre)]
            if told and (model := session.tournaments.known.get(told[-1])):
                self._key = model.id
                session.send_aside(lines.HideTournament(model.id))
                self._tried(then, model)

        session = self._session
        if not (key := key or self._mine()):
            raise Mistyped(_("You are in no tournament. Type tournaments for the list."))
        session.ask(lines.ShowTournament(key), *self._pending.expect(take))

    def _tried(self, step: Step, model: TournamentModel) -> None:
        try:
            step(model)
        except Mistyped as mistake:
            self._say(str(mistake))

    def _display(self, model: TournamentModel) -> TournamentDisplay:
        title = self._lobby.title_under(model.summary.game, model.term("preset"))
        elapsed = self._watch.elapsed(model)
        return presenter.tournament_display(model, self._session.name, title, elapsed)

    def _say(self, *texts: str) -> None:
        self._console.say(*(spaced(text).replace(" · ", "; ") for text in texts))

    def _offer(self, model: TournamentModel, only_changes: bool = False) -> None:
        display, old = self._display(model), self._menu
        stage = ", ".join(filter(None, (display.stage, display.clock)))
        options = [*self._readings(display), *self._actions(model, display)]
        options.append(MenuItem(_("Back"), self._back))
        self._menu = NumberedMenu(f"{display.name}: {stage}.", options)
        heard = {*old.lines()} if old and only_changes else set()
        self._console.ask(self._menu, unforeseen=True, heard=heard)

    def _readings(self, display: TournamentDisplay) -> list[MenuItem]:
        return [
            MenuItem(_("Standings") if display.seating else _("Entrants"), self._tell_standings),
            MenuItem(_("Seating"), self._tell_seating),
            MenuItem(_("Terms"), partial(self._fetch, self._tell_terms)),
            MenuItem(_("Messages and corrections"), self._tell_notes),
            *[MenuItem(_("Compare the deals"), self._compare)] * display.comparable,
        ]

    def _actions(self, model: TournamentModel, display: TournamentDisplay) -> list[MenuItem]:
        options = [MenuItem(it.label, partial(self._take_up, it)) for it in display.actions]
        if model.real_cards and model.summary.organising and display.seating:
            options.insert(0, MenuItem(_("Enter a table's result"), self._ask_for_table))
        mine = next((row for row in display.seating if row.mine), None)
        is_awaited = mine and not mine.result and model.summary.entered and not model.finished
        if is_awaited and not (model.real_cards or self._session.table):
            # Entering once more takes a player back to their seat.
            go = TournamentAction("join", _("Go to your table"), model.id)
            options.insert(0, MenuItem(go.label, partial(self._take_up, go)))
        return options

    def _take_up(self, action: TournamentAction) -> None:
        def return_to(model: TournamentModel) -> None:
            self._back() if self._session.table else self._offer(model, only_changes=was_open)

        def go_back(_reply: object = None) -> None:
            self._fetch(return_to, action.tournament)

        def send(command: commands.Command) -> None:
            self._console.ask(None)
            self._session.ask(command, *self._pending.expect(go_back, go_back))

        was_open = self.is_open
        fill_in(self._console, action, send, go_back)

    def _tell_standings(self, wanted: str = "") -> None:
        self._fetch(lambda model: self._say(*reading.standings(self._display(model), wanted)))

    def _tell_seating(self, wanted: str = "") -> None:
        def tell(model: TournamentModel) -> None:
            tables = seating_of(model, self._session.name, number or 0)
            self._say(*reading.seating(tables, "" if number else wanted))

        def fetch_round(model: TournamentModel) -> None:
            outcomes = self._pending.expect(lambda _reply: tell(model))
            self._session.ask(lines.ShowSeating(model.id, number), *outcomes)

        number = _number_in(wanted)
        self._fetch(fetch_round if number else tell)

    def _tell_terms(self, model: TournamentModel) -> None:
        terms = terms_in_words(model, self._session.games.get(model.summary.game))
        self._say(f"{_('Code')}: {model.id}", *map(": ".join, terms))

    def _tell_notes(self) -> None:
        def tell(model: TournamentModel) -> None:
            display, text = self._display(model), _("The organiser wrote: {text}")
            notes = [*(text.format(text=it) for it in display.messages), *display.corrections]
            self._say(*notes or [_("Nothing has happened yet.")])

        self._fetch(tell)

    def _export(self, file: str) -> None:
        self._fetch(lambda model: self._say(save_standings(model, file)))

    def _ask_for_table(self) -> None:
        def take(typed: str) -> None:
            self._enter_result(typed) if typed else self.refresh()

        self._console.ask(Blank(_("Type the table's number, or nothing to go back."), take))

    def _enter_result(self, typed: str = "") -> None:
        def begin(model: TournamentModel) -> None:
            tables, number = self._display(model).seating, _number_in(typed)
            row = next((it for it in tables if (it.number == number if typed else it.mine)), None)
            if row is None or row.action is None:
                raise Mistyped(_("You have no result to enter for that table."))
            self._take_up(row.action)

        self._fetch(begin)

    def _compare(self, typed: str = "") -> None:
        def take(model: TournamentModel) -> None:
            deals = presenter.comparison(model, self._session.name)
            offer_comparison(self._console, deals, self._replay, self.refresh)

        def fetch(model: TournamentModel) -> None:
            model.compared = ()
            outcomes = self._pending.expect(lambda _reply: take(model))
            self._session.ask(lines.CompareDeals(model.id, _number_in(typed)), *outcomes)

        self._fetch(fetch)


def _number_in(typed: str) -> int | None:
    digits = typed.removesuffix(".")
    return int(digits) if digits.isdecimal() and len(digits) < 6 else None
