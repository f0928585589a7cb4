"""A tournament's standings and seating as rows.

The server words them for every browser that follows, so what all readers share is worded once.
"""

import functools
from collections.abc import Iterator
from dataclasses import astuple
from decimal import Decimal
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from marias.presenters.tournament_actions import TournamentAction, table_action
from marias.presenters.tournament_words import exact_text
from marias.protocol import tournament as lines
from marias.protocol.stake import Money
from marias.protocol.tournament import EntrantState
from marias.protocol.tournament_model import TournamentModel
from marias.text.i18n import N_, _, current_locale

T = TypeVar("T")

ENTRANT_STATES = {
    EntrantState.BOT: N_("bot"),
    EntrantState.WITHDRAWN: N_("withdrawn"),
    EntrantState.REMOVED: N_("removed"),
}
_LISTINGS_KEPT = 32


class RoundCell(Struct, frozen=True):
    text: str
    dropped: bool
    money: str
    """Empty if the score is the money."""
    played: bool = True


class StandingRow(Struct, frozen=True):
    place: int
    name: str
    total: str
    money: str
    """Empty if the total is the money."""
    rounds: tuple[RoundCell, ...]
    state: str
    mine: bool


class Standings(Struct, frozen=True):
    columns: tuple[str, ...]
    """Of the place, the name, the total, the money if the rows have it, and each round."""
    rows: tuple[StandingRow, ...]


class SeatingRow(Struct, frozen=True):
    number: int
    table: str
    """Its id. It is empty if there is nothing to watch."""
    names: tuple[str, ...]
    mine: bool
    result: str
    """Empty until the table has finished."""
    action: TournamentAction | None


class _Lines(tuple[T, ...]):
    """A cache's key. Readers share the lines' objects, so comparing is quicker than hashing all."""

    def __hash__(self) -> int:
        return hash((len(self), self[:1]))


def standings_of(model: TournamentModel, me: str) -> Standings:
    signed = model.term("event.scoring") in ("", "money")
    shared = _standings(
        _Lines(model.standings), signed, *_stake_of(model), astuple(current_locale())
    )
    rows = tuple(replace(row, mine=True) if row.name == me else row for row in shared.rows)
    return Standings(shared.columns, rows)


def seating_of(model: TournamentModel, me: str, in_round: int = 0) -> tuple[SeatingRow, ...]:
    tables = _Lines(model.seating(in_round))
    shared = _seating(tables, _Lines(model.standings), astuple(current_locale()))
    return tuple(
        replace(row, mine=me in row.names, action=table_action(model, table, me))
        if model.summary.organising or me in row.names
        else row
        for table, row in zip(tables, shared, strict=True)
    )


@functools.lru_cache(_LISTINGS_KEPT)
def _standings(
    listed: _Lines[lines.StandingListed],
    signed: bool,
    currency: str,
    worth: Decimal,
    _locale: tuple[object, ...],
) -> Standings:
    apart = any(it.score not in (None, it.money) for row in listed for it in row.rounds)
    with_money = apart or worth != 1 or any(row.total != row.money for row in listed)
    count = max((len(row.rounds) for row in listed), default=0)

    def cell(result: lines.RoundResult) -> RoundCell:
        if result.score is None:
            return RoundCell("–", result.dropped, "", played=False)
        money = exact_text(result.money * worth) if apart else ""
        return RoundCell(exact_text(result.score, signed), result.dropped, money)

    rows = tuple(
        StandingRow(
            row.place,
            row.name,
            exact_text(row.total, signed),
            exact_text(row.money * worth) if with_money else "",
            tuple(map(cell, (*row.rounds, *[lines.RoundResult()] * (count - len(row.rounds))))),
            _(ENTRANT_STATES[row.state]) if row.state in ENTRANT_STATES else "",
            mine=False,
        )
        for row in listed
    )
    money = f"{_('Money')} ({currency})" if currency else _("Money")
    columns = (_("Place"), _("Name"), _("Total"), *[money] * with_money)
    return Standings((*columns, *map(str, range(1, count + 1))), rows)


@functools.lru_cache(_LISTINGS_KEPT)
def _seating(
    tables: _Lines[lines.TableDrawn],
    listed: _Lines[lines.StandingListed],
    _locale: tuple[object, ...],
) -> tuple[SeatingRow, ...]:
    rounds = {row.name: row.rounds for row in listed}

    def results(table: lines.TableDrawn) -> Iterator[str]:
        for name in table.names:
            for result in rounds.get(name, ())[table.round - 1 :][:1]:
                yield f"{name} {exact_text(result.money)}"

    return tuple(
        SeatingRow(
            table.number,
            "" if table.table == lines.NOTHING else table.table,
            table.names,
            mine=False,
            result="; ".join(results(table)) or _("finished") if table.finished else "",
            action=None,
        )
        for table in tables
    )


def _stake_of(model: TournamentModel) -> tuple[str, Decimal]:
    """The currency, and what a unit is worth in it. With real cards, tables enter the money."""
    try:
        stake = Money.parse(model.term("match.stake"))
    except ValueError:
        return "", Decimal(1)
    return stake.currency, Decimal(1) if model.real_cards else stake.amount
