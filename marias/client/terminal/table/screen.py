"""The table as an urwid widget."""

from collections.abc import Callable, Hashable
from functools import partial

import urwid
from twisted.internet.interfaces import IReactorTime

from marias.client.look import Look
from marias.client.terminal.table.controller import Outside, TableController
from marias.client.terminal.table.controls import OFFER_KEYS
from marias.client.terminal.table.drawing.pages import Overlay
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.drawing.table import draw_table
from marias.client.terminal.table.drawing.widget import PaintedWidget
from marias.client.terminal.table.input import TableInput
from marias.client.terminal.table.preferences import Preferences
from marias.client.terminal.widgets.action import UserAction
from marias.protocol.replies import Reply
from marias.protocol.table import NOTHING
from marias.protocol.table_model import Bots, OpenQuestion, TableModel
from marias.text.i18n import _


class TableScreen(PaintedWidget):
    """Complete at 80×20.

    It emits `message` with a clicked name, `review` and `replay` with a deal, `confirm` with an
    offer that needs a yes, `standings` and `turn`.
    """

    signals = ["message", "review", "replay", "confirm", "standings", "turn"]  # noqa: RUF012

    def __init__(
        self,
        model: TableModel,
        look: Look,
        send: Callable[[str], None],
        clock: IReactorTime,
        redraw: Callable[[], None],
        preferences: Preferences,
    ) -> None:
        super().__init__(look)
        self.model = model
        self.round_caption: Callable[[], str] = str
        """At a tournament's table, the round and its clock."""
        emit = partial(urwid.emit_signal, self)
        signals = ("turn", "message", "replay", "confirm", "standings")
        outside = Outside(send, redraw, *(partial(emit, signal) for signal in signals))
        self._controller = TableController(model, clock, preferences, outside)
        self._input = TableInput(self._controller, clock.seconds)

    def hear(self, line: str) -> None:
        self._controller.hear(line)

    @property
    def question(self) -> OpenQuestion | None:
        return self._controller.question

    @property
    def is_guided(self) -> bool:
        return self._controller.is_guided

    @property
    def advice(self) -> str:
        return guidance.text if (guidance := self._controller.guidance) else ""

    @property
    def deal_to_review(self) -> str | None:
        """The one that we have just played."""
        model = self.model
        if (
            model.in_deal
            or not model.sheet
            or not model.bots.coach
            or model.sheet[-1].deal == NOTHING
        ):
            return None
        return model.sheet[-1].deal if model.me in dict(model.sheet[-1].payments) else None

    def offers(self) -> list[UserAction]:
        take_up = self._input.click
        return [
            UserAction(offer.label, partial(take_up, offer), OFFER_KEYS[offer.kind])
            for offer in self._controller.offers
        ]

    def hear_coach(self, reply: Reply) -> None:
        self._controller.hear_coach(reply)

    def hear_refusal(self, why: str) -> None:
        self._controller.hear_refusal(why)

    def know_bots(self, bots: Bots) -> None:
        self._controller.know_bots(bots)

    def await_bots(self) -> None:
        self._controller.await_bots()

    def settle(self) -> None:
        self._controller.new_step()

    def reword(self) -> None:
        self._controller.reword()

    def close(self) -> None:
        """Stop every timer."""
        self._controller.close()

    def keys(self) -> list[tuple[str, str]]:
        """The keys that work now, the most useful first."""
        controller = self._controller
        pages = [(page.key, _(page.title)) for page in controller.pages]
        keys = self._keys_of_the_moment()
        if controller.can_ask_for_hint or self.deal_to_review:
            coach = ("c", _("Hint") if controller.can_ask_for_hint else _("Review"))
            keys.insert(len(keys) if controller.page else 1, coach)
        keys += [*pages, *((offer.key, offer.label) for offer in self.offers())]
        if controller.controls.wants_card and controller.page is None:
            keys.append((_("Space"), _("Next legal card")))
        if self.model.hand:
            keys.append(("o", _("Sort")))
        return [(self.look.text(key), meaning) for key, meaning in keys]

    def _keys_of_the_moment(self) -> list[tuple[str, str]]:
        controller, controls = self._controller, self._controller.controls
        if controller.page not in (None, Overlay.SEATS):
            return [*self._keys_of_the_page(), ("Esc", _("Close"))]
        if controller.ahead.cursor:
            return [("Enter", _("Play it next")), ("←→", _("Move")), ("Backspace", _("Back"))]
        if controller.behind:
            return [("Enter", _("Go on"))]
        if controller.can_choose_ahead and controller.page is None:
            return [("←→", _("Choose ahead"))]
        return [] if self.model.pending else controls.working_keys()

    def _keys_of_the_page(self) -> list[tuple[str, str]]:
        if self._controller.page is Overlay.SCORES and self._controller.sheet_rows:
            return [("↑↓", _("Move")), ("Enter", _("Replay"))]
        return [("↑↓", _("Scroll"))] if self._controller.page is Overlay.HISTORY else []

    @property
    def customary_deck(self) -> str:
        return self._controller.presenter.deck()

    def paint(self, whole: Area) -> None:
        draw_table(whole, self._controller, self.round_caption())

    def take_key(self, key: str) -> bool:
        if key.lower() == "c" and (deal := self.deal_to_review):
            urwid.emit_signal(self, "review", deal)
            return True
        return self._input.key(key)

    def take_click(self, target: Hashable) -> None:
        self._input.click(target)
