"""What can lie over the felt: the score sheet, the history and the seats."""

from enum import Enum

from marias.client.terminal.table.drawing.frame import draw_entries, draw_rule
from marias.client.terminal.table.drawing.players import draw_name
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.presentation import Presentation
from marias.presenters.words import (
    signed,
    verdict_text,
)
from marias.protocol.commands import Level
from marias.protocol.table_model import Fairness, TableModel
from marias.text.i18n import N_, _

_NUMBER_WIDTH = 4
_VERDICT_WIDTH = 11
_WIDEST_COLUMN = 16
_SEATS_WIDTH = 44
_BOTS = {Level.NORMAL: N_("bot"), Level.EASY: N_("easy bot"), Level.STRONG: N_("strong bot")}


class Overlay(Enum):
    SCORES = ("s", N_("Scores"))
    HISTORY = ("h", N_("History"))
    LAST_TRICK = ("l", N_("Last trick"))
    SEATS = ("p", N_("Seats"))

    def __init__(self, key: str, title: str) -> None:
        self.key, self.title = key, title


def draw_page_title(area: Area, page: Overlay) -> None:
    area.fill("bar")
    area.write(f" {_(page.title)}", "bar.key")
    area.write(_("[Close]"), "bar", "right")
    area.on_click(page)


def draw_sheet(area: Area, model: TableModel, back: int) -> None:
    """The payments of each deal that we saw, up to the one `back` deals ago, and the totals."""
    names = list(model.scores)
    room = area.width - 2 - _NUMBER_WIDTH - _VERDICT_WIDTH
    width = min(_WIDEST_COLUMN, room // max(len(names), 1))
    area = area.middle(_NUMBER_WIDTH + width * len(names) + _VERDICT_WIDTH, area.height)

    def draw_row(row: Area, head: str, cells: list[str], style: str) -> Area:
        row.write(head, "faint")
        for number, cell in enumerate(cells):
            row.part(_NUMBER_WIDTH + number * width + 1, 0, width - 1).write(cell, style, "right")
        return row.part(_NUMBER_WIDTH + width * len(cells) + 1, 0)

    draw_row(area.row(0), "", names, "title")
    rows = _sheet_rows(model)
    rows = rows[: max(len(rows) - back, 1)][-max(area.height - 3, 1) :]
    for y, (head, paid, deal_id) in enumerate(rows, 1):
        cells = [signed(paid[name]) if name in paid else "" for name in names]
        rest = draw_row(area.row(y), head, cells, "text")
        if deal_id in model.verdicts:
            draw_verdict(rest, model, deal_id)
        elif deal_id:
            rest.write(_("sealed"), "faint", "right")
    draw_rule(area.row(len(rows) + 1))
    draw_row(area.row(len(rows) + 2), "=", list(map(str, model.scores.values())), "accent")


def _sheet_rows(model: TableModel) -> list[tuple[str, dict[str, int], str]]:
    """A first row holds what was won before we came, so that the columns add up."""
    rows = [(f"{n}.", dict(deal.payments), deal.deal) for n, deal in enumerate(model.sheet, 1)]
    earlier = {
        name: score - sum(paid.get(name, 0) for _head, paid, _id in rows)
        for name, score in model.scores.items()
    }
    return [("…", earlier, ""), *rows] if any(earlier.values()) else rows


def draw_verdict(area: Area, model: TableModel, deal_id: str) -> Area:
    verdict = model.verdicts.get(deal_id)
    styles = {
        Fairness.FAIR: "good",
        Fairness.UNFAIR: "bad",
        Fairness.UNCHECKED: "faint",
        None: "text",
    }
    return area.write(verdict_text(verdict), styles[verdict], "right")


def draw_history(area: Area, presentation: Presentation, back: int) -> None:
    entries = list(presentation.entries)
    draw_entries(area.part(1, 0, area.width - 2), entries[: len(entries) - back], stress_last=False)


def draw_seats(area: Area, model: TableModel) -> None:
    seats = sorted({*model.players, *model.free_seats})
    area = area.middle(min(_SEATS_WIDTH, area.width - 2), len(seats) + 3)
    private = model.terms.get("private") == "yes"
    title = _("Private table, invitation code {table}") if private else _("Table {table}")
    area = area.paragraph(title.format(table=model.table), "accent", "center").part(0, 1)
    for y, seat in enumerate(seats):
        row = area.row(y)
        row.write(f"{seat + 1}.", "faint")
        if (player := model.players.get(seat)) is None:
            row.part(4, 0).write(_("free"), "faint")
            continue
        notes = [_(_BOTS[player.level])] if player.level else []
        notes += [_("you")] * (player.name == model.me) + [_("host")] * (player.name == model.host)
        used = row.write(", ".join(notes), "faint", "right")
        draw_name(row.part(4, 0, row.width - used.width - 5), model, player.name)
