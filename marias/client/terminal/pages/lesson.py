"""The table with a guide, who explains each new step once and advises on every move."""

from collections.abc import Callable
from typing import Any

import urwid

from marias.client.learning.advice import advice
from marias.client.learning.lesson import explanations
from marias.client.look.writing import as_on_the_cards
from marias.client.terminal.pages.table import TablePage
from marias.client.terminal.table.screen import TableScreen
from marias.client.terminal.widgets.action import UserAction
from marias.client.terminal.widgets.dialog import Dialog
from marias.client.terminal.window import Window
from marias.games.voleny.view import VolenyView
from marias.presenters.rules.section import RulesSection
from marias.text.i18n import _

_ADVICE_ROWS = 2
_WIDTH = 78


class _Explanation(Dialog):
    def over(self, below: urwid.Widget) -> urwid.Widget:
        """At the top, so that the hand that it speaks of stays in sight."""
        return urwid.Overlay(self, below, "center", self._width, "top", "pack")


class LessonPage(TablePage):
    """The advice replaces the chat, since only bots are there."""

    def __init__(
        self, screen: TableScreen, actions: Callable[[], list[UserAction]], window: Window
    ) -> None:
        super().__init__(screen, actions)
        self._window = window
        self._explained: set[str] = set()
        self._advice = urwid.Text("")
        strip = urwid.Filler(urwid.Padding(self._advice, left=1, right=1), "top")
        self._w = urwid.Pile([screen, (_ADVICE_ROWS, strip)])
        urwid.connect_signal(screen, "turn", self._explain_what_is_new)

    def chat_rows(self, screen_rows: int) -> int:
        return 0

    def actions(self) -> list[UserAction]:
        sections = self._sections()
        again = UserAction(_("Explain"), lambda: self._explain(sections[-1]), "e", bool(sections))
        return [again, *super().actions()]

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        view, question = self.screen.model.view, self.screen.question
        text = advice(view, question) if isinstance(view, VolenyView) and question else ""
        self._advice.set_text(("good", self._written(text)))
        return super().render(size, focus)

    def _sections(self) -> list[RulesSection]:
        view, question = self.screen.model.view, self.screen.question
        return explanations(view, question) if isinstance(view, VolenyView) and question else []

    def _explain_what_is_new(self) -> None:
        for section in self._sections():
            if section.heading not in self._explained:
                self._explained.add(section.heading)
                self._explain(section)

    def _explain(self, section: RulesSection) -> None:
        rows = [self._written(sentence) for sentence in section.sentences]
        self._window.notify(_Explanation(section.heading, rows, [UserAction(_("Go on"))], _WIDTH))

    def _written(self, text: str) -> str:
        return as_on_the_cards(text, self.screen.look.deck_or(self.screen.customary_deck))
