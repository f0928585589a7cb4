"""The felt of licitovaný, which shows the ladder until the contract is known."""

from marias.client.look.faces import Shape
from marias.client.terminal.table.controls import AnswerButton, Controls
from marias.client.terminal.table.drawing.players import draw_name
from marias.client.terminal.table.drawing.surface import Area
from marias.client.terminal.table.scenes.marias import MariasScene
from marias.games.licitovany.auction import Auction
from marias.games.licitovany.ladder import LADDER
from marias.presenters.licitovany import LicitovanyWording, rung_label
from marias.text.i18n import _

_WIDTH = 64
_COLUMN_ROWS = len(LADDER) // 2
_CALL_ROWS = 3


class LicitovanyScene(MariasScene[LicitovanyWording]):
    def draw(self, felt: Area, shape: Shape, controls: Controls | None) -> None:
        view = self.wording.view
        if view.auction is None or view.contract is not None or not self.model.in_deal:
            super().draw(felt, shape, controls)
            return
        area = felt.middle(min(_WIDTH, felt.width - 2), _CALL_ROWS + 1 + _COLUMN_ROWS)
        self._draw_calls(area.part(0, 0, height=_CALL_ROWS))
        _draw_ladder(area.part(0, _CALL_ROWS + 1), view.auction, controls)

    def _draw_calls(self, area: Area) -> None:
        half = area.width // 2
        for y, seat in enumerate(self.view.order):
            draw_name(area.part(0, y, half - 2, 1), self.model, self.wording.name(seat), right=True)
            if remark := self.journal.remarks.get(seat):
                area.part(half, y).write(_("“{remark}”").format(remark=remark), "accent")
            else:
                area.part(half, y).write(self.wording.role(seat), "faint")


def _draw_ladder(area: Area, auction: Auction, controls: Controls | None) -> None:
    """Two columns that each rise from the bottom. A rung that can be picked is a button."""
    buttons: dict[str, AnswerButton] = {b.label: b for b in controls.buttons} if controls else {}
    half = area.width // 2 - 1
    for index, rung in enumerate(LADDER):
        column, step = divmod(index, _COLUMN_ROWS)
        cell = area.part(column * half, _COLUMN_ROWS - 1 - step, half + 2 * column, 1)
        label, standing = rung_label(rung), rung == auction.rung
        style = "accent" if standing else "faint" if rung < auction.rung else "text"
        if controls and label in buttons:
            cell.on_click(buttons[label])
            style = "focus" if buttons[label] == controls.focus else style
        cell.write(f"{'●' if standing else '·' if rung < auction.rung else '○'} {label}", style)
