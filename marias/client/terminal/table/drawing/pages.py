"""What can lie over the felt: the score sheet, the history and the seats."""

from collections.abc import Sequence
from enum import Enum

from marias.client.terminal.table.drawing.frame import draw_entries
from marias.client.terminal.table.drawing.players import Viewpoint, draw_name
from marias.client.terminal.table.drawing.sheet import draw_sheet, verdict_style
from marias.client.terminal.table.drawing.surface import Area
from marias.presenters.presentation import Presentation
from marias.presenters.words import (
    verdict_text,
)
from marias.protocol.commands import Level
from marias.protocol.table import NOTHING
from marias.protocol.table_model import TableModel
from marias.text.i18n import N_, _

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


def draw_scores(area: Area, presentation: Presentation, back: int, notes: Sequence[str]) -> None:
    model = presentation.model
    verdicts = {paid.deal: model.verdicts.get(paid.deal) for paid in model.sheet}
    verdicts.pop(NOTHING, None)
    draw_sheet(area, presentation.score_sheet(), back, notes, verdicts)


def draw_verdict(area: Area, model: TableModel, deal_id: str) -> Area:
    verdict = model.verdicts.get(deal_id)
    return area.write(verdict_text(verdict), verdict_style(verdict), "right")


def draw_history(area: Area, presentation: Presentation, back: int) -> None:
    entries = list(presentation.entries)
    draw_entries(area.part(1, 0, area.width - 2), entries[: len(entries) - back], stress_last=False)


def draw_seats(area: Area, model: TableModel) -> None:
    seats = sorted({*model.players, *model.free_seats})
    area = area.middle(min(_SEATS_WIDTH, area.width - 2), len(seats) + 3)
    area = area.paragraph(_table_title(model), "accent", "center").part(0, 1)
    for y, seat in enumerate(seats):
        row = area.row(y)
        row.write(f"{seat + 1}.", "faint")
        if (player := model.players.get(seat)) is None:
            row.part(4, 0).write(_("free"), "faint")
            continue
        notes = [_(_BOTS[player.level])] if player.level else []
        notes += [_("you")] * (player.name == model.me) + [_("host")] * (player.name == model.host)
        used = row.write(", ".join(notes), "faint", "right")
        draw_name(row.part(4, 0, row.width - used.width - 5), Viewpoint.of(model), player.name)


def _table_title(model: TableModel) -> str:
    if model.match.daily:
        return _("Daily deals")
    invites = model.terms.get("private") == "yes" and not model.match.reserved_for
    title = _("Private table, invitation code {table}") if invites else _("Table {table}")
    return title.format(table=model.label)
