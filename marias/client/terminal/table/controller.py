"""A player's time at a table: what is shown and offered when."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from marias.client.study import admits_guide
from marias.client.terminal.table.ahead import CardAhead, cards_are_played
from marias.client.terminal.table.controls import Controls
from marias.client.terminal.table.drawing.pages import Overlay
from marias.client.terminal.table.pacing import Pacer
from marias.client.terminal.table.preferences import Preferences
from marias.client.terminal.table.seating import seating_buttons
from marias.clock import Timer
from marias.games import Card
from marias.learning.guide import Guidance, guidance
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import AnswerPath, Offer
from marias.presenters.hand import arranged
from marias.presenters.hint import THINKING, HintDisplay
from marias.presenters.match import offers
from marias.presenters.presentation import Presentation
from marias.presenters.presenter import AnyPresenter
from marias.presenters.sheet import ScoreRow
from marias.presenters.words import refusal_text
from marias.protocol import table as lines
from marias.protocol.commands import AskHint, Command, Info
from marias.protocol.grammar import render
from marias.protocol.replies import Reply
from marias.protocol.table_model import Bots, OpenQuestion, TableModel
from marias.text.i18n import _

SETTLE = 0.3
"""Seconds in which a new question takes no answer, since nobody can have read it yet."""
FORCED_PAUSE = 0.6


class Outside(NamedTuple):
    """What a controller tells the program around it."""

    send: Callable[[str], None]
    changed: Callable[[], None]
    my_turn: Callable[[], object]
    address: Callable[[str], object]
    replay: Callable[[str], object]
    confirm: Callable[[Offer], object]
    standings: Callable[[], object]


class TableController:
    """The model is always up to date. Only the picture lingers, and the question waits for it."""

    def __init__(
        self, model: TableModel, clock: IReactorTime, preferences: Preferences, outside: Outside
    ) -> None:
        self.model, self.preferences = model, preferences
        self._clock, self.outside = clock, outside
        self.presentation = Presentation(model)
        self.controls = Controls(self, self._hand)
        self.ahead = CardAhead(self._hand, clock.seconds)
        self.hint: HintDisplay | None = None
        self._guidance: Guidance | None = None
        self.page: Overlay | None = None
        self.scrolled = 0
        """How many rows back from its end the page is."""
        self.notice = ""
        """Stands in place of the question until the next key."""
        self.pacer = Pacer(self.presentation, clock, self.catch_up, outside.changed)
        self._forced = Timer(clock, self._play_forced)
        self._asked: OpenQuestion | None = None
        self._choice: AnswerPicker | None = None
        self.settled_at = -math.inf
        """Until then a key or click gives no answer."""
        self._awaits_bots = False
        self._stand_in_said = ""
        """Becomes the notice once its question has closed, which clears the notice."""
        self._offer()

    @property
    def presenter(self) -> AnyPresenter:
        return self.presentation.presenter

    @property
    def lingering(self) -> bool:
        """Whether the last trick is still to be shown, whatever has followed."""
        return self.pacer.linger.running

    @property
    def behind(self) -> bool:
        """Whether lingering hides something that the player needs for the next answer."""
        if not self.lingering:
            return False
        return not self.model.in_deal or self.presenter.centre() != self.presenter.last_trick()

    @property
    def pages(self) -> list[Overlay]:
        has_trick = self.presenter.last_trick() is not None
        return [page for page in Overlay if page is not Overlay.LAST_TRICK or has_trick]

    @property
    def question(self) -> OpenQuestion | None:
        """The one that is shown, and waits for our answer."""
        return None if self.model.pending else self._asked

    @property
    def allows_hints(self) -> bool:
        return self.model.bots.coach and self.model.terms.get("hints") == "yes"

    @property
    def is_guided(self) -> bool:
        return self.preferences.guide and admits_guide(self.model)

    @property
    def guidance(self) -> Guidance | None:
        return self._guidance if self.is_guided and self.question is not None else None

    @property
    def can_ask_for_hint(self) -> bool:
        return self.allows_hints and self.model.in_deal and self.question is not None

    @property
    def sheet_rows(self) -> Sequence[ScoreRow]:
        return self.presentation.score_sheet().rows

    @property
    def offers(self) -> list[Offer]:
        return [] if self.behind else list(offers(self.model))

    @property
    def can_choose_ahead(self) -> bool:
        return self.question is None and not self.model.pending and cards_are_played(self.presenter)

    def hear_coach(self, reply: Reply) -> None:
        hint = self.presentation.hear_coach(reply)
        if hint and self._choice and self.question is not None:
            self.hint, self.notice, self._choice.values = hint, hint.headline, dict(hint.values)

    def hear_refusal(self, why: str) -> None:
        """Of something other than a move. It ends the wait for a hint, or for bots."""
        self._awaits_bots = False
        self._offer()
        if self.notice == _(THINKING):
            self.notice = why

    def know_bots(self, bots: Bots) -> None:
        self.model.bots = bots
        self._offer()

    def await_bots(self) -> None:
        """They are on their way to the free seats, so the host has nothing to do about those."""
        self._awaits_bots = True
        self._offer()

    def reword(self) -> None:
        """A choice is made of labels, so it is built anew in the new language."""
        self.notice, self.hint = "", None
        self._offer()

    def hear(self, line: str) -> None:
        last_turn = self.model.turn
        event = self.model.hear(line)
        if event is None:
            return
        sentence = self.presentation.note(event)
        if sentence and self.page is Overlay.HISTORY and self.scrolled:
            self.scroll(1)
        self.pacer.hear(event)
        if isinstance(event, lines.Paid | lines.DealBegun):
            self.ahead.clear()
        if isinstance(event, lines.BadCard | lines.Repeat) and self.model.refusal:
            self.notice = refusal_text(self.model.refusal)
        if self.model.rules is None and isinstance(event, lines.Turn):
            self._ask_for_hand(event, last_turn)
        self._offer()
        if isinstance(event, lines.Turn) and self._stand_in_said:
            self.notice, self._stand_in_said = self._stand_in_said, ""
        elif isinstance(event, lines.StandInSaid):
            self._stand_in_said = sentence
        self.outside.changed()

    def close(self) -> None:
        self.pacer.stop()
        self._forced.stop()

    def ask_for_hint(self) -> None:
        self.notice, self.model.refusal = _(THINKING), None
        self.command(AskHint())

    def answer(self, text: str) -> None:
        self.pacer.linger.stop()
        self._forced.stop()
        self.ahead.clear()
        self.show(None)
        self.outside.send(self.model.say(self.model.parse_answer(text)))

    def command(self, command: Command) -> None:
        self.outside.send(render(command))

    def new_step(self) -> None:
        self.settled_at = self._clock.seconds() + SETTLE

    def _hand(self) -> tuple[Card, ...]:
        return arranged(self.model.hand, self.preferences.hand_order, self.presenter.ranks())

    def _ask_for_hand(self, turn: lines.Turn, last_turn: lines.Turn | None) -> None:
        """In a game that we do not know, only the server can tell what a move does to the hand."""
        if self.model.me in (turn.name, last_turn and last_turn.name):
            self.command(Info("cards"))

    def catch_up(self) -> None:
        self.pacer.linger.stop()
        self._offer()
        self.outside.changed()

    def _offer(self) -> None:
        if self.page not in self.pages:
            self.page = None
        question = None if self.behind else self.model.question
        choices, old = self.presentation.choices() if question else None, self._choice
        if choices is not (old and old.choices):
            self._choice = AnswerPicker(choices) if choices else None
            if self._choice and old and question is self._asked:
                self._choice.values = old.values
        self._guidance = guidance(self.model) if choices and self.is_guided else None
        if is_new := question is not self._asked:
            self._asked = question
            self.notice, self.hint = "", None
            self._forced.stop()
        self._awaits_bots &= self.model.gathering
        if not self._awaits_bots and (self.page is Overlay.SEATS or self.model.gathering):
            self.controls.offer(None, seating_buttons(self.model))
        else:
            advised = self._guidance.picks if self._guidance else None
            self.controls.offer(self._choice, advised=advised)
        if is_new and question is not None:
            self._begin_turn()

    def _begin_turn(self) -> None:
        ahead = self.ahead
        self.new_step()
        if ahead.cursor and self._choice and self._choice.allows(ahead.cursor):
            self.controls.focus = ahead.cursor
        if self._automatic_answer() is not None:
            self._forced.start(SETTLE if ahead.chosen else FORCED_PAUSE)
        else:
            if ahead.chosen and self._choice and not self._choice.allows(ahead.chosen):
                self.notice = _("The card that you chose ahead cannot be played now.")
            ahead.clear()
        if not ahead.chosen:
            self.outside.my_turn()

    def _automatic_answer(self) -> AnswerPath | None:
        forced = self.preferences.auto_play
        return self.ahead.answer(self._choice, self.presenter, forced) if self._choice else None

    def _play_forced(self) -> None:
        if self.model.my_turn and (path := self._automatic_answer()) is not None:
            self.outside.send(self.model.say(self.model.parse_answer(path.answer)))
        self.ahead.clear()
        self.outside.changed()

    def show(self, page: Overlay | None) -> None:
        self.page, self.scrolled = page, 0
        self._offer()

    def scroll(self, rows: int) -> None:
        listed = self.presentation.entries if self.page is Overlay.HISTORY else self.sheet_rows
        most = len(listed) - 1
        self.scrolled = max(0, min(self.scrolled + rows, most))
