"""The itemised bill of a deal of Mariáš."""

from typing import Any

from marias.client.terminal.table.drawing.frame import draw_rule
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.common import signed
from marias.presenters.contract import bill_line, capital
from marias.presenters.marias import MariasWording

_WIDTH = 48
_OTHER_ROWS = 3
"""The rule, the total and the payments."""


def draw_bill(felt: Area, wording: MariasWording[Any]) -> None:
    view, sheet = wording.view, wording.model.sheet
    width = min(_WIDTH, felt.width - 2)
    heading = [(wording.outcome(), "accent"), *((reason, "text") for reason in wording.reasons())]
    rows = sum(len(felt.part(0, 0, width).wrapped(text)) for text, _style in heading)
    area = felt.middle(width, rows + len(view.bill) + _OTHER_ROWS + 1)
    for text, style in heading:
        area = area.paragraph(text, style, "center")
    for label, amount in map(bill_line, view.bill):
        _draw_amount(area, capital(label), signed(amount), "text")
        area = area.part(0, 1)
    if area.height >= _OTHER_ROWS:
        draw_rule(area)
        area = area.part(0, 1)
    total = wording.total()
    _draw_amount(area, total.label, str(total.amount), "title")
    if sheet:
        area.part(0, 1).paragraph(wording.payments(sheet[-1].payments), "accent", "center")


def _draw_amount(area: Area, label: str, amount: str, style: str) -> None:
    used = area.write(amount, style, "right")
    area.part(0, 0, area.width - used.width - 1).write(label, style)
