"""What each tab of a tournament's page lists."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import urwid

from marias.client.look.cells import width
from marias.client.terminal.widgets.picker import Column, Row
from marias.presenters.tournament import ComparedDeal, TournamentDisplay
from marias.presenters.tournament_rows import RoundCell, SeatingRow, StandingRow, Standings
from marias.text.i18n import _

_MINE = "►"
_LEAST_NAME, _MOST_NAME = 14, 34
_MARGINS = 2


class TabContent(NamedTuple):
    columns: Sequence[Column]
    rows: Sequence[Row[str]]
    mine: str | None = None
    """The row that the reader looks for first."""


def entrants(names: Sequence[str], me: str) -> TabContent:
    rows = [Row(name, (_MINE * (name == me), str(at), name)) for at, name in enumerate(names, 1)]
    return TabContent([Column(width=1), Column("#", 3, right=True), Column(_("Name"))], rows, me)


def standings(table: Standings, room: int) -> TabContent:
    """Rounds that do not fit are left out from the first on. A player's own dialog has them all."""
    count = len(table.rows[0].rounds) if table.rows else 0
    cells = [_standing_cells(row) for row in table.rows]
    headings = ("", "#", *table.columns[1:])
    columns = [
        Column(heading, max(1, *map(width, (heading, *column))) + (at > 2), right=at != 2)
        for at, (heading, *column) in enumerate(zip(headings, *cells, strict=True))
    ]
    kept, first_round = list(range(len(columns))), len(columns) - count

    def room_for_names() -> int:
        return room - _MARGINS - sum(columns[at].width + 1 for at in kept if at != 2) - 1

    while room_for_names() < _LEAST_NAME and len(kept) > first_round:
        del kept[first_round]
    columns[2] = columns[2]._replace(width=max(1, min(room_for_names(), _MOST_NAME)))
    rows = [
        Row(row.name, [its[at] for at in kept]) for row, its in zip(table.rows, cells, strict=True)
    ]
    mine = next((row.name for row in table.rows if row.mine), None)
    return TabContent([columns[at] for at in kept], rows, mine)


def _standing_cells(row: StandingRow) -> list[str]:
    name = f"{row.name} ({row.state})" if row.state else row.name
    totals = [row.total, row.money] if row.money else [row.total]
    return [_MINE * row.mine, f"{row.place}.", name, *totals, *map(round_text, row.rounds)]


def round_text(cell: RoundCell) -> str:
    return f"({cell.text})" if cell.dropped else cell.text


def seating(tables: Sequence[SeatingRow]) -> TabContent:
    """A finished table's result names its players too."""
    rows = [
        Row(str(table.number), (_MINE * table.mine, str(table.number), _at_table(table)))
        for table in tables
    ]
    columns = [Column(width=1), Column(_("Table"), 5, right=True), Column(_("Players"))]
    return TabContent(columns, rows, next((str(it.number) for it in tables if it.mine), None))


def _at_table(table: SeatingRow) -> str:
    if table.names and table.names[0] in table.result:
        return table.result
    return " · ".join(filter(None, (", ".join(table.names), table.result)))


def comparison(deals: Sequence[ComparedDeal]) -> TabContent:
    rows: list[Row[str]] = []
    for deal in deals:
        rows.append(Row(None, (deal.title,)))
        for it in deal.rows:
            cells = _MINE * it.mine, it.name, str(it.table), it.contract, it.result, it.against
            rows.append(Row(it.deal or None, cells))
    columns = [Column(width=1), Column(_("Name")), Column(_("Table"), 5, right=True)]
    columns += [Column(_("Contract")), Column(_("Result"), 9, right=True)]
    return TabContent([*columns, Column(_("Difference"), 12, right=True)], rows)


def news(display: TournamentDisplay, room: int) -> TabContent:
    """The latest of each kind comes first."""
    lines: list[str] = []
    for title, texts in (_("Corrections"), display.corrections), (_("Messages"), display.messages):
        lines += [title, *(f"· {text}" for text in reversed(texts))] if texts else []
    return _text(lines, room)


def terms(worded: Iterable[tuple[str, str]], room: int) -> TabContent:
    return _text((f"{label}: {value}" for label, value in worded), room)


def _text(paragraphs: Iterable[str], room: int) -> TabContent:
    laid_out = (urwid.Text(text).render((room - _MARGINS - 1,)) for text in paragraphs)
    lines = (line for canvas in laid_out for line in canvas.decoded_text)
    return TabContent([Column()], [Row(str(at), (line,)) for at, line in enumerate(lines)])
