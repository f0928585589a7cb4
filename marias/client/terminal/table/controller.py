"""A player's time at a table: what is shown and offered when, and what their input does."""

import math
from collections.abc import Callable, Hashable
from enum import Enum, auto
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from marias.client.terminal.table.coach import THINKING, money_text, values_in
from marias.client.terminal.table.controls import AnswerButton, Controls, Item
from marias.client.terminal.table.drawing.pages import Overlay
from marias.client.terminal.table.drawing.players import Addressee
from marias.client.terminal.table.pacing import SecondsLeft
from marias.client.terminal.table.preferences import ORDER_NAMES, Preferences
from marias.client.terminal.table.seating import seating_buttons
from marias.clock import Timer
from marias.games import Card, Event
from marias.presenters.choice import AnswerPicker
from marias.presenters.display import (
    AnswerPath,
)
from marias.presenters.hand import arranged
from marias.presenters.presentation import Presentation
from marias.presenters.presenter import AnyPresenter
from marias.presenters.words import (
    refusal_text,
)
from marias.protocol import table as lines
from marias.protocol.commands import AskHint, Command, Info
from marias.protocol.grammar import render
from marias.protocol.replies import Hint
from marias.protocol.table_model import Bots, OpenQuestion, TableModel
from marias.text.i18n import _

LINGER = 1.4
"""Seconds for which a finished trick stays in sight."""
SETTLE = 0.3
"""Seconds in which a new question takes no answer, since nobody can have read it yet."""
FORCED_PAUSE = 0.6

_WORTH_LINGERING = 1.0
_LONGEST_COUNTDOWN = 24 * 3600
_SCROLLS = {"up": 1, "down": -1, "page up": 6, "page down": -6}


class Tool(Enum):
    SORT = auto()
    HINT = auto()


class Outside(NamedTuple):
    """What a controller tells the program around it."""

    send: Callable[[str], None]
    changed: Callable[[], None]
    my_turn: Callable[[], object]
    address: Callable[[str], object]


class TableController:
    """The model is always up to date. Only the picture lingers, and the question waits for it."""

    def __init__(
        self, model: TableModel, clock: IReactorTime, preferences: Preferences, outside: Outside
    ) -> None:
        self.model, self.preferences = model, preferences
        self._clock, self._outside = clock, outside
        self.presentation = Presentation(model)
        self.controls = Controls(self, self._hand)
        self.page: Overlay | None = None
        self.scrolled = 0
        """How many rows back from its end the page is."""
        self.notice = ""
        """Stands in place of the question until the next key."""
        self.countdown = SecondsLeft(clock, outside.changed)
        self._linger = Timer(clock, self._catch_up)
        self._forced = Timer(clock, self._play_forced)
        self._asked: OpenQuestion | None = None
        self._choice: AnswerPicker | None = None
        self._settled_at = self._commanded_at = -math.inf
        self._live = self._awaits_bots = False
        self._stand_in_said = ""
        """Becomes the notice once its question has closed, which clears the notice."""
        self._offer()

    @property
    def presenter(self) -> AnyPresenter:
        return self.presentation.presenter

    @property
    def lingering(self) -> bool:
        """Whether the last trick is still to be shown, whatever has followed."""
        return self._linger.running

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
    def can_ask_for_hint(self) -> bool:
        return self.allows_hints and self.model.in_deal and self.question is not None

    def show_hint(self, hint: Hint) -> None:
        if self._choice is None or self.question is None:
            return
        values = self._choice.values = values_in(hint, self.model)
        self.notice = _("The coach has no advice here.")
        if values:
            best = max(values, key=values.__getitem__)
            self.notice = _("The coach's choice: {answer} (expected gain {money})").format(
                answer=self.presenter.label(self.model.parse_answer(best)),
                money=money_text(values[best]),
            )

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
        self.notice = ""
        self._offer()

    def hear(self, line: str) -> None:
        last_turn = self.model.turn
        event = self.model.hear(line)
        if event is None:
            return
        sentence = self.presentation.note(event)
        if sentence and self.page is Overlay.HISTORY and self.scrolled:
            self._scroll(1)
        self._pace(event)
        if isinstance(event, lines.BadCard | lines.Repeat) and self.model.refusal:
            self.notice = refusal_text(self.model.refusal)
        if self.model.rules is None and isinstance(event, lines.Turn):
            self._ask_for_hand(event, last_turn)
        self._offer()
        if isinstance(event, lines.Turn) and self._stand_in_said:
            self.notice, self._stand_in_said = self._stand_in_said, ""
        elif isinstance(event, lines.StandInSaid):
            self._stand_in_said = sentence
        self._outside.changed()

    def close(self) -> None:
        for timer in (self._linger, self._forced, self.countdown):
            timer.stop()

    def key(self, key: str) -> bool:
        """Returns whether the key means anything here."""
        notice, self.notice = self.notice, ""
        pages = {page.key: page for page in self.pages}
        if key.lower() in pages:
            self.click(pages[key.lower()])
        elif key.lower() == "o":
            self.click(Tool.SORT)
        elif key.lower() == "c" and self.can_ask_for_hint:
            self.click(Tool.HINT)
        elif self.page not in (None, Overlay.SEATS):
            return self._page_key(key)
        elif self.behind and key in ("enter", " "):
            self._catch_up()
        elif not self.controls.move(key):
            if (item := self.controls.item_for(key)) is None:
                self.notice = notice
                return self._page_key(key)
            self._press(item)
        return True

    def click(self, target: Hashable) -> None:
        self.notice = ""
        if isinstance(target, Overlay):
            self._show(None if target is self.page else target)
        elif isinstance(target, Addressee):
            self._outside.address(target.name)
        elif target is Tool.SORT:
            self.preferences.sort_differently()
            self.notice = _(ORDER_NAMES[self.preferences.hand_order])
        elif target is Tool.HINT and self.can_ask_for_hint:
            self.notice, self.model.refusal = _(THINKING), None
            self.command(AskHint())
        elif self.behind:
            self._catch_up()
        elif isinstance(target, Card | AnswerButton):
            self._press(target)

    def answer(self, text: str) -> None:
        self._linger.stop()
        self._show(None)
        self._outside.send(self.model.say(self.model.parse_answer(text)))

    def command(self, command: Command) -> None:
        self._outside.send(render(command))

    def new_step(self) -> None:
        self._settled_at = self._clock.seconds() + SETTLE

    def _hand(self) -> tuple[Card, ...]:
        return arranged(self.model.hand, self.preferences.hand_order, self.presenter.ranks())

    def _ask_for_hand(self, turn: lines.Turn, last_turn: lines.Turn | None) -> None:
        """In a game that we do not know, only the server can tell what a move does to the hand."""
        if self.model.me in (turn.name, last_turn and last_turn.name):
            self.command(Info("cards"))

    def _pace(self, event: Event) -> None:
        # The deal so far, as told after a resume, has no turns in it.
        self._live |= isinstance(event, lines.Turn)
        deserves_a_look = self.presenter.duration(event) >= _WORTH_LINGERING
        if self._live and deserves_a_look and self.presenter.last_trick():
            self._linger.start(LINGER)
        elif isinstance(event, lines.DealBegun):
            self._linger.stop()
        if self.model.countdown is None:
            self.countdown.stop()
        elif event is self.model.countdown:
            self.countdown.start(min(self.model.countdown.seconds or 0, _LONGEST_COUNTDOWN))

    def _catch_up(self) -> None:
        self._linger.stop()
        self._offer()
        self._outside.changed()

    def _offer(self) -> None:
        if self.page not in self.pages:
            self.page = None
        question = None if self.behind else self.model.question
        choices, old = self.presentation.choices() if question else None, self._choice
        if choices is not (old and old.choices):
            self._choice = AnswerPicker(choices) if choices else None
            if self._choice and old and question is self._asked:
                self._choice.values = old.values
        if question is not self._asked:
            self._asked = question
            self.notice = ""
            self._forced.stop()
            if question is not None:
                self.new_step()
                self._outside.my_turn()
                if self.preferences.auto_play and self._forced_card() is not None:
                    self._forced.start(FORCED_PAUSE)
        self._awaits_bots &= self.model.gathering
        if not self._awaits_bots and (self.page is Overlay.SEATS or self.model.gathering):
            self.controls.offer(None, seating_buttons(self.model))
        else:
            self.controls.offer(self._choice)

    def _forced_card(self) -> AnswerPath | None:
        offered = self._choice.offered if self._choice else []
        if self._choice and len(offered) == 1 and isinstance(offered[0], Card):
            return self._choice.answer_after(offered[0])
        return None

    def _play_forced(self) -> None:
        if self.model.my_turn and (path := self._forced_card()) is not None:
            self._outside.send(self.model.say(self.model.parse_answer(path.answer)))
            self._outside.changed()

    def _press(self, item: Item) -> None:
        pick, choice = item if isinstance(item, Card) else item.pick, self.controls.choice
        now = self._clock.seconds()
        if pick is not None and choice is not None:
            # A card that only begins an answer stays where it was, and can be taken back.
            binds = not isinstance(pick, Card) or choice.answer_after(pick)
            if self.model.pending or (now < self._settled_at and binds):
                return
        elif isinstance(item, AnswerButton) and item.command is not None:
            if now < self._commanded_at + SETTLE:
                return
            self._commanded_at = now
        self.controls.press(item)

    def _show(self, page: Overlay | None) -> None:
        self.page, self.scrolled = page, 0
        self._offer()

    def _page_key(self, key: str) -> bool:
        if self.page is not None and key in _SCROLLS:
            self._scroll(_SCROLLS[key])
        elif self.page is not None and key in ("enter", "esc", "backspace", " "):
            self._show(None)
            if key == "enter":
                self.new_step()
        else:
            return False
        return True

    def _scroll(self, rows: int) -> None:
        most = (
            len(self.presentation.entries) - 1
            if self.page is Overlay.HISTORY
            else len(self.model.sheet)
        )
        self.scrolled = max(0, min(self.scrolled + rows, most))
