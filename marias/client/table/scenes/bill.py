"""The itemised bill of a deal of Mariáš."""

from typing import Any

from marias.client.i18n import _
from marias.client.table.drawing.frame import draw_rule
from marias.client.table.drawing.surface import Area
from marias.client.table.wording.common import signed
from marias.client.table.wording.contract import bill_line, capital
from marias.client.table.wording.marias import MariasWording
from marias.games.marias_core.bill import net

_WIDTH = 48
_OTHER_ROWS = 6


def draw_bill(felt: Area, wording: MariasWording[Any]) -> None:
    view, sheet = wording.view, wording.model.sheet
    area = felt.middle(min(_WIDTH, felt.width - 2), len(view.bill) + _OTHER_ROWS)
    area.write(wording.outcome(), "accent", "center")
    if view.totals is not None:
        points = _("Points: declarer {declarer}, defence {defence}.").format_map(vars(view.totals))
        area.row(1).write(points, align="center")
    elif not view.played_out:
        area.row(1).write(_("The deal is not played out."), align="center")
    area = area.part(0, 2)
    for label, amount in map(bill_line, view.bill):
        _draw_amount(area, capital(label), amount, "text")
        area = area.part(0, 1)
    draw_rule(area)
    _draw_amount(area.row(1), _("For the declarer, from each defender"), net(view.bill), "title")
    if sheet:
        area.part(0, 2).paragraph(wording.payments(sheet[-1].payments), "accent", "center")


def _draw_amount(area: Area, label: str, amount: int, style: str) -> None:
    used = area.write(signed(amount), style, "right")
    area.part(0, 0, area.width - used.width - 1).write(label, style)
