"""The score sheet: a row for each deal, the totals, and their chart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from marias.client.terminal.table.drawing.chart import Dot, draw_chart
from marias.client.terminal.table.drawing.frame import draw_rule
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.display import Tone
from marias.presenters.sheet import ScoreRow, ScoreSheet
from marias.presenters.words import verdict_text
from marias.protocol.table_model import Fairness
from marias.text.i18n import _

_MARKS = "●○×+#=%&@$?!"
_STYLES = ("accent", "good", "bad", "title")
_VERDICT_STYLES: dict[Fairness | None, Tone] = {Fairness.FAIR: "good", Fairness.UNFAIR: "bad"}
_WIDEST_TEXT, _WIDEST_AMOUNTS, _VERDICT_WIDTH = 13, 20, 10
_ROWS_AROUND_THE_DEALS = 3


class DealRow(NamedTuple):
    """A row that was clicked."""

    deal: str


def draw_sheet(
    area: Area,
    sheet: ScoreSheet,
    back: int,
    notes: Sequence[str],
    verdicts: Mapping[str, Fairness | None],
) -> None:
    """The cursor is on the row `back` deals before the last. `notes` stand beside the chart.

    `verdicts` are of the deals that we saw, with `None` for one that is still sealed.
    """
    area = area.part(1, 0, area.width - 2)
    room = area.height - _ROWS_AROUND_THE_DEALS - area.height // 3 - 1
    chosen = len(sheet.rows) - 1 - back
    first = max(0, min(chosen - room // 2, len(sheet.rows) - room))
    rows = sheet.rows[first : first + room]
    grid = _Grid(area, sheet, rows, _VERDICT_WIDTH * bool(verdicts))
    grid.draw_headings(area.row(0), sheet)
    for y, row in enumerate(rows, 1):
        rest = grid.draw_row(area.row(y), row, first + y - 1 == chosen)
        if row.deal in verdicts:
            verdict = verdicts[row.deal]
            text = verdict_text(verdict) if verdict else _("sealed")
            rest.write(text, verdict_style(verdict), "right")
    draw_rule(area.row(len(rows) + 1))
    grid.draw_totals(area.row(len(rows) + 2), sheet)
    below = area.part(0, len(rows) + _ROWS_AROUND_THE_DEALS + 1)
    width = min(max(map(area.measure, notes), default=0), area.width // 2)
    beside = below.part(below.width - width, 0)
    for note in notes:
        beside = beside.paragraph(note)
    if sheet.rows:
        lines = [_line(number, totals) for number, totals in enumerate(sheet.series)]
        chart = below.part(0, 0, below.width - width - 2)
        draw_chart(chart, lines[::-1], _labels(sheet).__getitem__, chosen + 1)


def verdict_style(verdict: Fairness | None) -> Tone:
    return _VERDICT_STYLES.get(verdict, "faint")


def _labels(sheet: ScoreSheet) -> defaultdict[float, str]:
    """The totals of the chart, as the rows write them."""
    labels: defaultdict[float, str] = defaultdict(str, {0: "0"})
    for at, row in enumerate(sheet.rows, 1):
        labels.update((own[at], text) for own, text in zip(sheet.series, row.totals, strict=True))
    return labels


def _line(number: int, totals: Sequence[int]) -> list[Dot]:
    return [Dot(at, total, *_look_of(number)) for at, total in enumerate(totals)]


def _look_of(number: int) -> tuple[str, str]:
    return _MARKS[number % len(_MARKS)], _STYLES[number % len(_STYLES)]


def _texts(row: ScoreRow) -> tuple[str, ...]:
    return f"{row.number}.", row.declarer, row.contract, row.fleks


class _Grid:
    """A column that is empty in every row takes no room. Totals go before single payments."""

    def __init__(self, area: Area, sheet: ScoreSheet, rows: Sequence[ScoreRow], spare: int) -> None:
        self._headings = "", _("Declarer"), _("Contract"), _("Fleks")
        self._widths = [
            min(max(map(area.measure, (heading, *texts))), _WIDEST_TEXT) + 1 if any(texts) else 0
            for heading, *texts in zip(self._headings, *map(_texts, rows), strict=True)
        ]
        self._left = 1 + sum(self._widths)
        room = area.width - self._left - spare
        self._width = min(_WIDEST_AMOUNTS, room // max(len(sheet.names), 1))
        self._total = max((len(total) for row in rows for total in row.totals), default=0)
        paid = max((len(amount) for row in rows for amount in row.payments), default=0)
        self._shows_payments = paid + self._total + 2 <= self._width

    def draw_headings(self, row: Area, sheet: ScoreSheet) -> None:
        self._draw_texts(row, self._headings, "faint")
        for number, name in enumerate(sheet.names):
            mark, style = _look_of(number)
            self._cell(row, number).write(f"{mark}{name}", style, "right")

    def draw_row(self, line: Area, row: ScoreRow, chosen: bool) -> Area:
        """Returns the room that is left on the right."""
        line.on_click(DealRow(row.deal))
        line.write("►" * chosen, "accent")
        self._draw_texts(line, _texts(row), "accent" if chosen else "text")
        for number, (paid, total) in enumerate(zip(row.payments, row.totals, strict=True)):
            cell = self._cell(line, number)
            cell.write(total, "text", "right")
            if self._shows_payments:
                cell.part(0, 0, cell.width - self._total - 1).write(paid, "faint", "right")
        return line.part(self._left + self._width * len(row.totals), 0)

    def draw_totals(self, row: Area, sheet: ScoreSheet) -> None:
        row.part(1, 0, self._left - 1).write(f"= {sheet.currency}", "faint")
        for number, total in enumerate(sheet.totals):
            self._cell(row, number).write(total, "title", "right")

    def _draw_texts(self, row: Area, texts: Sequence[str], style: str) -> None:
        row = row.part(1, 0)
        for text, width in zip(texts, self._widths, strict=True):
            row.part(0, 0, width - 1).write(text, style)
            row = row.part(width, 0)

    def _cell(self, row: Area, number: int) -> Area:
        return row.part(self._left + number * self._width + 1, 0, self._width - 1)
