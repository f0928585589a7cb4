"""A player's time at a table: what they are told, and what they are asked."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from marias.client.connection.offers import OfferedGame, as_offered
from marias.client.plain.answers import AnswerMenus
from marias.client.plain.console import Console, TypedCommand
from marias.client.plain.narrator import Narrator
from marias.client.plain.prompts import MenuItem, NumberedMenu
from marias.client.settings.settings import SettingsStore
from marias.client.study import admits_guide
from marias.client.terminal.appearance import Appearance
from marias.client.terminal.table.seating import seating_buttons
from marias.games import Event, Text
from marias.learning.guide import guidance
from marias.presenters.display import (
    Offer,
)
from marias.presenters.match import offers, outcome, progress_text
from marias.presenters.presentation import MAX_ENTRIES
from marias.presenters.sheet import ScoreSheet
from marias.presenters.words import (
    refusal_text,
    waiting_text,
)
from marias.protocol import commands
from marias.protocol import table as lines
from marias.protocol.replies import BadCommand, Reply
from marias.protocol.table_model import TableModel
from marias.text.i18n import _, ngettext

Send = Callable[[commands.Command], None]


class PlainTable:
    def __init__(
        self,
        console: Console,
        send: Send,
        send_line: Callable[[str], None],
        model: TableModel,
        appearance: Appearance,
        settings: SettingsStore,
    ) -> None:
        self.model = model
        self._console, self._send, self._send_line = console, send, send_line
        self._narrator = Narrator(model, appearance)
        self._settings = settings
        self._menus = AnswerMenus(
            console,
            self._narrator.spoken,
            self._narrator.in_order,
            self._answer,
            partial(self._items, "claim", "give_up"),
        )
        self._history: deque[str] = deque(maxlen=MAX_ENTRIES)
        self._introduced, self._progress = False, ""
        self._seconds = 0
        self._offered: object = None
        """What the prompt was made from, so that nothing is asked twice."""

    def hear(self, line: str) -> Event | None:
        seated = set(self.model.names.values())
        event = self.model.hear(line)
        if isinstance(event, lines.DealBegun):
            self._history.clear()
        if sentence := self._narrator.sentence(event):
            self._history.append(sentence)
        # Someone who comes in mid-deal is told how things stand, and not all that led there.
        if self._introduced and not self._is_dispersal(event):
            self._say(sentence, *self._asides(event, seated))
        return event

    def present(self) -> None:
        """Ask what there is to ask, unless that has been done."""
        model = self.model
        if not self._introduced:
            self._introduced, self._progress = True, progress_text(model) * model.in_deal
            self._say(*self._narrator.situation())
            self._say(self._narrator.hand() if model.in_deal and model.hand else "")
            self._say(*self._result())
        question = model.question if model.my_turn else None
        offered = question or model.match.result or (model.gathering and seating_buttons(model))
        # Two questions in a row can be equal, and are two all the same.
        if offered is self._offered or (not question and offered == self._offered):
            return
        self._offered = offered
        if question and (choices := self._narrator.presentation.choices()):
            self._advise()
            self._menus.ask(choices)
        elif result := outcome(model.match):
            options = [
                *self._items("rematch", "daily"),
                MenuItem(_("Leave the table"), self._leave),
            ]
            advice = _("Type standings for those of the tournament.") * bool(model.match.tournament)
            title = f"{result.title} {advice}".rstrip()
            self._console.ask(NumberedMenu(title, options), unforeseen=True)
        elif offered:
            self._console.ask(self._seating(), unforeseen=True)
        else:
            self._console.ask(None)
            self._say(waiting_text(self.model) if model.gathering else "")

    def ask_again(self) -> None:
        self._offered = None
        self.present()

    def remind(self) -> None:
        if self._console.prompt:
            self._console.repeat()
        else:
            self._say(waiting_text(self.model))

    def vocabulary(self) -> list[TypedCommand]:
        narrator, say = self._narrator, self._say
        hint = partial(self._send, commands.AskHint())
        guide = TypedCommand("guide", _("switch the guide's advice on or off"), self._switch_guide)
        return [
            TypedCommand("hand", _("your cards"), self._tell_hand),
            TypedCommand("table", _("how the deal stands"), lambda: say(*narrator.situation())),
            TypedCommand("history", _("all that has happened in this deal"), self._tell_history),
            TypedCommand("score", _("everyone's total"), lambda: say(narrator.score())),
            TypedCommand("bill", _("what the last deal paid"), lambda: say(*narrator.bill())),
            *[TypedCommand("hint", _("what the coach would do"), hint)] * self.model.bots.coach,
            *[guide] * admits_guide(self.model),
            *(
                TypedCommand(it.kind.replace("_", ""), it.label, partial(self._take_up, it))
                for it in offers(self.model)
            ),
        ]

    def sheet(self) -> ScoreSheet:
        return self._narrator.presentation.score_sheet()

    def hear_coach(self, reply: Reply) -> None:
        if (hint := self._narrator.presentation.hear_coach(reply)) is None:
            return
        text = _("{answer}, worth {money}")
        advice = "; ".join(
            text.format(answer=row.label, money=row.money) + (row.chances and f" ({row.chances})")
            for row in hint.rows
        )
        self._say(_("Hint: {advice}.").format(advice=advice) if advice else hint.headline)
        self._say(*hint.reasons)

    def tell_rules(self, offer: OfferedGame) -> None:
        for heading, sentences in self._narrator.presenter.rules():
            self._say(f"{heading}:", *sentences)
        self._say(f"{_('Options of this table')}:")
        for key, value in (
            as_offered(self.model.settings, self.model.terms) | self.model.terms
        ).items():
            self._say(": ".join(offer.worded(key, value)))

    def tell_final_score(self) -> None:
        if self._introduced and any(self.model.scores.values()):
            self._say(self._narrator.score())

    def _say(self, *texts: str) -> None:
        self._console.say(*map(self._narrator.spoken, texts))

    def _advise(self) -> None:
        is_guided = self._settings.current.guide and admits_guide(self.model)
        if is_guided and self.model.my_turn and (advice := guidance(self.model)):
            self._say(f"{_('The guide')}: {advice.text}")

    def _switch_guide(self) -> None:
        self._settings.set(guide=not self._settings.current.guide)
        self._say(_("The guide is on.") if self._settings.current.guide else _("The guide is off."))
        self._advise()

    def _result(self) -> Iterator[str]:
        if result := outcome(self.model.match):
            yield from (f"{row.label}: {row.amount}" for row in result.standings)
            yield from result.transfers

    def _items(self, *kinds: str) -> list[MenuItem]:
        wanted = (offer for offer in offers(self.model) if offer.kind in kinds)
        return [MenuItem(offer.label, partial(self._take_up, offer)) for offer in wanted]

    def _take_up(self, offer: Offer) -> None:
        def send() -> None:
            self._offered = None
            self._console.ask(None)
            self._send_line(offer.line)

        if offer.confirm:
            options = [MenuItem(_("Cancel"), self.ask_again), MenuItem(offer.label, send)]
            self._console.ask(NumberedMenu(offer.confirm, options))
        else:
            send()

    def _leave(self) -> None:
        self._send(commands.Leave())

    def _asides(self, event: Event | None, seated_before: set[str]) -> Iterator[str]:
        """What a screen shows without words."""
        model = self.model
        match event:
            case lines.SeatTaken(_, name) if name not in seated_before:
                yield _("{name} sits down.").format(name=name)
            case lines.SeatFree():
                for name in seated_before.difference(model.names.values()):
                    yield _("{name} leaves the table.").format(name=name)
            case lines.Scores() if model.sheet:
                yield self._narrator.score()
            case lines.Paid() if model.view:
                told = " ".join(self._history)
                yield from (
                    why for why in self._narrator.presenter.bill().reasons if why not in told
                )
            case lines.MatchIs() | lines.DealBegun() if model.in_deal:
                before, self._progress = self._progress, progress_text(model)
                yield self._progress * (self._progress != before)
            case lines.HandInfo():
                yield self._narrator.hand()
            case lines.Countdown(model.me, int(count)) if self._is_worth_telling(count):
                text = ngettext("You have {count} second.", "You have {count} seconds.", abs(count))
                yield text.format(count=count)
            case lines.BadCard() | BadCommand() if model.refusal:
                yield refusal_text(model.refusal)

    def _is_dispersal(self, event: Event | None) -> bool:
        """Those who are taken to their next table have not lost their connection."""
        match = self.model.match
        return bool(match.tournament and match.over) and isinstance(event, lines.Away)

    def _is_worth_telling(self, seconds: int) -> bool:
        """A tournament has a clock on every move, and the same time is not told at each."""
        before, self._seconds = self._seconds, seconds
        return seconds != before or not self.model.match.tournament

    def _tell_hand(self) -> None:
        if self.model.rules is None and self.model.in_deal:
            # In a game that we do not know, only the server can tell what is left in the hand.
            self._send(commands.Info("cards"))
        else:
            self._say(self._narrator.hand())

    def _tell_history(self) -> None:
        self._say(*self._history or [_("Nothing has happened yet.")])

    def _seating(self) -> NumberedMenu:
        options = [
            MenuItem(button.label, partial(self._send, button.command))
            for button in seating_buttons(self.model)
            if button.command
        ]
        return NumberedMenu(_("Waiting for more players."), [*options, *self._items("end")])

    def _answer(self, text: str) -> None:
        self._offered = None
        self._console.ask(None)
        self.model.say(self.model.parse_answer(text))
        self._send(commands.Move(Text(text)))
