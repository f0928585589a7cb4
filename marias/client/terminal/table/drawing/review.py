"""The coach's words: a hint at the table, and a review beside a replay."""

from collections.abc import Iterable

from marias.client.terminal.table.drawing.chart import Dot, draw_chart
from marias.client.terminal.table.drawing.frame import draw_rule
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.grounds import estimate
from marias.presenters.hint import HintDisplay
from marias.presenters.review import CHART_TITLE, DecisionDisplay, ReviewDisplay
from marias.text.i18n import _

_MONEY_WIDTH = 7


def draw_hint(area: Area, hint: HintDisplay) -> None:
    """The best answers side by side, and below them the reasons."""
    width = min(max((area.measure(row.label) for row in hint.rows), default=0), area.width // 2)
    for y, row in enumerate(hint.rows):
        line = area.row(y)
        line.part(0, 0, width).write(row.label, "title")
        line.part(width, 0, _MONEY_WIDTH).write(row.money, "text" if y else "accent", "right")
        line.part(width + _MONEY_WIDTH + 2, 0).write(row.chances, "faint")
    draw_reasons(area.part(0, len(hint.rows)), hint.reasons)


def draw_reasons(area: Area, reasons: Iterable[str]) -> None:
    """As many of the first as fit whole."""
    text = ""
    for reason in reasons:
        if len(area.wrapped(longer := f"{text} {reason}".lstrip())) > area.height and text:
            break
        text = longer
    area.paragraph(text)


def draw_overview(area: Area, review: ReviewDisplay, step: int) -> Area:
    """`step` is the one about to be taken. Returns the room that is left for the history."""
    area = area.paragraph(review.summary.text, review.summary.tone)
    if not review.chart:
        return area
    area = area.paragraph(_(CHART_TITLE), "faint")
    points = list(enumerate(review.chart))
    hindsight = [Dot(at, p.hindsight, "○", "faint") for at, p in points if p.hindsight is not None]
    known = [Dot(at, p.known, "●", "accent") for at, p in points if p.known is not None]
    mistakes = [dot._replace(mark="×", style="bad") for dot in known if points[dot.at][1].mistake]
    now = next((at for at, point in points if point.step >= step), len(points) - 1)
    lines = [hindsight, known, *([dot] for dot in mistakes)]
    height = min(area.height, area.width // 3)
    draw_chart(area.part(0, 0, height=height), lines, estimate, now)
    return area.part(0, height)


def draw_decision(area: Area, decision: DecisionDisplay) -> None:
    draw_rule(area)
    area.part(2, 0).write(f" {decision.title} ", "title")
    area = area.part(0, 1)
    beside = area.part(area.write(decision.chosen).width + 2, 0)
    if beside.measure(decision.verdict.text) > beside.width:
        beside = area = area.part(0, 1)
    beside.write(decision.verdict.text, decision.verdict.tone)
    area = area.part(0, 1).paragraph(decision.hindsight.text, decision.hindsight.tone)
    draw_reasons(area, decision.reasons)
