"""The deals of a file, to choose one for a replay."""

from collections.abc import Callable, Mapping, Sequence

import urwid

from marias.client.look.times import local_time
from marias.client.terminal.dialogs.notices import notice, signed
from marias.client.terminal.pages.table import replay_page, ways_back
from marias.client.terminal.widgets.action import Keys, UserAction
from marias.client.terminal.widgets.dialog import Mistake, framed
from marias.client.terminal.widgets.page import Page
from marias.client.terminal.widgets.picker import Column, Picker, Row
from marias.client.terminal.window import Window
from marias.games.game import AnyGame
from marias.presenters.registry import presenter_class
from marias.protocol.content import printable
from marias.records.record import DealRecord
from marias.text.i18n import _


class DealsPage(Page):
    def __init__(
        self,
        window: Window,
        records: Sequence[DealRecord],
        games: Mapping[str, AnyGame],
        leave: Callable[[], None],
    ) -> None:
        self._window, self._records, self._games, self._leave = window, records, games, leave
        super().__init__(self._lay_out())

    def reword(self) -> None:
        self._w = self._lay_out()

    def _lay_out(self) -> urwid.Widget:
        columns = [Column(_("When"), 16), Column(_("Game"), 17), Column(_("Contract"), 13)]
        picker: Picker[int] = Picker([*columns, Column(_("Result"))], self._replay)
        picker.show([Row(at, self._cells(record)) for at, record in enumerate(self._records)])
        return framed(picker, _("Deals"))

    def open(self) -> None:
        self._window.show(self)
        if len(self._records) == 1:
            self._replay(0)

    def keys(self) -> Keys:
        return [("↑↓", _("Move")), ("Enter", _("Replay"))]

    def actions(self) -> list[UserAction]:
        return [UserAction(_("Quit"), self._leave, "q")]

    def _cells(self, record: DealRecord) -> list[str]:
        game = _(self._games[record.game].title) if record.game in self._games else record.game
        result = ", ".join(f"{name} {signed(paid)}" for name, paid in record.payments.items())
        contract = presenter_class(record.game).contract_name(record.contract or "-")
        cells = local_time(record.ended), game, contract, result
        return list(map(printable, cells))

    def _replay(self, index: int) -> None:
        def keys() -> list[UserAction]:
            return ways_back(self._window.pop) if len(self._records) > 1 else self.actions()

        try:
            self._window.push(
                replay_page(self._records[index], self._games, self._window.look, keys)
            )
        except Mistake as mistake:
            self._window.open(notice(_("Deals"), str(mistake)))
