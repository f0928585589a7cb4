"""A lesson or a round of practice, on the table of a real game."""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from marias.client.look import Look
from marias.client.study import Study
from marias.client.terminal.course.drawing import ONWARD, StudyPicture, draw_study
from marias.client.terminal.table.controller import SETTLE
from marias.client.terminal.table.controls import PICK_ONE, AnswerButton, Controls
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.drawing.widget import PaintedWidget
from marias.client.terminal.table.preferences import Preferences
from marias.client.terminal.widgets.action import Keys
from marias.clock import Timer
from marias.games import Card
from marias.learning.tutor import TutorDisplay
from marias.presenters.choice import AnswerPicker
from marias.presenters.hand import arranged
from marias.protocol.commands import Command
from marias.text.i18n import _

_CLICK = "click"


class StudyHooks(NamedTuple):
    changed: Callable[[], object]
    finish: Callable[[], object]
    finish_label: Callable[[], str]


class StudyScreen(PaintedWidget):
    """Complete at 80×22."""

    def __init__(
        self,
        study: Study,
        look: Look,
        clock: IReactorTime,
        preferences: Preferences,
        hooks: StudyHooks,
    ) -> None:
        super().__init__(look)
        self._study, self._clock, self._preferences, self._hooks = study, clock, preferences, hooks
        self._controls = Controls(self, self._hand)
        self._coming: deque[TutorDisplay] = deque()
        self._timer = Timer(clock, self._advance)
        self._notice = ""
        self._last_input = ("", -math.inf)
        self.history: list[str] = []
        """What has happened at the table since the last step began."""
        self.shown = study.display()
        self._play([self.shown])

    @property
    def customary_deck(self) -> str:
        return self.shown.table.deck

    def keys(self) -> Keys:
        if self._coming:
            return [("Enter", _("Skip"))]
        if self.shown.onward:
            return [("Enter", self._button)]
        return [(self.look.text(key), meaning) for key, meaning in self._controls.working_keys()]

    def reword(self) -> None:
        self.history = []
        self._play([self._study.display()])

    def close(self) -> None:
        self._timer.stop()

    def paint(self, whole: Area) -> None:
        picture = StudyPicture(self.shown, self._controls, self._button, self._notice, self.history)
        draw_study(whole, picture)

    def take_key(self, key: str) -> bool:
        if key in ("esc", "f10"):
            return False
        self._notice = ""
        if self._is_doubled(key) and not self._controls.choice:
            return True
        if self._coming:
            self._skip()
        elif self.shown.onward and key in ("enter", " "):
            self._go_on()
        elif (item := self._controls.item_for(key)) is not None:
            self._controls.press(item)
        elif key == "enter":
            self._notice = _(PICK_ONE)
        else:
            return self._controls.move(key)
        return True

    def take_click(self, target: Hashable) -> None:
        self._notice = ""
        if self._is_doubled(_CLICK) and not isinstance(target, Card):
            return
        if self._coming:
            self._skip()
        elif target == ONWARD:
            self._go_on()
        elif isinstance(target, Card | AnswerButton):
            self._controls.press(target)

    def answer(self, text: str) -> None:
        self._play(self._study.answer(text))

    def command(self, command: Command) -> None:
        """There is no server, and so no button has one."""

    def new_step(self) -> None:
        """The cursor is on none of the new buttons, so a doubled key presses none."""

    @property
    def _button(self) -> str:
        return self._hooks.finish_label() if self.shown.onward == "finish" else self.shown.button

    def _is_doubled(self, key: str) -> bool:
        """The second of two would take away a text that nobody has read."""
        (last, at), now = self._last_input, self._clock.seconds()
        if key == last and now < at + SETTLE:
            return True
        self._last_input = key, now
        return False

    def _go_on(self) -> None:
        if self.shown.onward == "finish":
            self._hooks.finish()
        else:
            self.history = []
            self._play(self._study.go_on())

    def _hand(self) -> tuple[Card, ...]:
        table = self.shown.table
        return arranged(table.hand, self._preferences.hand_order, table.ranks)

    def _play(self, displays: Iterable[TutorDisplay]) -> None:
        self._coming = deque(displays)
        self._advance()

    def _skip(self) -> None:
        while self._coming:
            self._advance()

    def _advance(self) -> None:
        self.shown = self._coming.popleft()
        self.history += self.shown.said
        choices = None if self._coming else self.shown.table.choices
        self._controls.offer(AnswerPicker(choices) if choices else None, advised=())
        self._timer.stop()
        if self._coming:
            self._timer.start(self.shown.seconds)
        self._hooks.changed()
