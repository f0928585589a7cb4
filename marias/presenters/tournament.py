"""A tournament as plain values, which the terminal, plain mode and the page all draw."""

import itertools
from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct

from marias.presenters.registry import presenter_class
from marias.presenters.tournament_actions import (
    TournamentAction,
    actions_for,
)
from marias.presenters.tournament_rows import SeatingRow, Standings, seating_of, standings_of
from marias.presenters.tournament_words import (
    clock_text,
    correction_text,
    exact_text,
    name_of,
    place_text,
    round_text,
    seat_text,
    stage_text,
)
from marias.protocol import tournament as lines
from marias.protocol.tournament import Stage
from marias.protocol.tournament_model import TournamentModel
from marias.protocol.tournament_terms import EXTRA_SECONDS_A_MINUTE
from marias.text.i18n import N_, _, ngettext

_CLOCKS = {
    Stage.ENTERING: N_("starts in {time}"),
    Stage.PLAYING: N_("{time} left"),
    Stage.BREAK: N_("next round in {time}"),
}


class TournamentRow(Struct, frozen=True):
    id: str
    name: str
    game: str
    status: str
    entrants: str
    role: str

    @property
    def text(self) -> str:
        details = filter(None, (self.game, self.status, self.entrants, self.role))
        return f"{self.name}: {' · '.join(details)}"


class TournamentDisplay(Struct, frozen=True):
    id: str
    name: str
    headline: str
    stage: str
    seconds: int | None
    ticking: bool
    clock_form: str
    """`clock` with `{time}` in it, for a screen that counts down by itself."""
    clock: str
    brief: str
    """The round and its clock, short enough to stand at a table."""
    notice: str
    """What concerns the reader most: their table, their place, or what is awaited."""
    entrants: tuple[str, ...]
    standings: Standings
    """Without rows before the start."""
    seating_title: str
    seating: tuple[SeatingRow, ...]
    corrections: tuple[str, ...]
    messages: tuple[str, ...]
    actions: tuple[TournamentAction, ...]
    comparable: bool
    """Whether `tournament compare` may have something for the reader."""


class ComparedRow(Struct, frozen=True):
    name: str
    table: int
    contract: str
    """With who declared it, since the holder of the cards may have defended."""
    result: str
    against: str
    """The difference from the average of the others who held these cards, which is what counts."""
    deal: str
    mine: bool


class ComparedDeal(Struct, frozen=True):
    title: str
    rows: tuple[ComparedRow, ...]


def list_row(model: TournamentModel, game_title: str) -> TournamentRow:
    summary = model.summary
    roles = [_("you organise it")] * summary.organising + [_("you have entered")] * summary.entered
    status, entrants = stage_text(summary), _entrants_text(summary.entrants)
    return TournamentRow(model.id, name_of(model), game_title, status, entrants, ", ".join(roles))


def tournament_display(
    model: TournamentModel, me: str, game_title: str, elapsed: float = 0
) -> TournamentDisplay:
    """`elapsed` are the seconds since the model's summary was heard."""
    summary, seconds = model.summary, seconds_left(model, elapsed)
    form = "" if seconds is None else _(_CLOCKS[summary.stage]) + _longer_tables_text(model)
    organiser = _("organised by {name}").format(name=summary.organiser)
    begun, tables = summary.round > 0, model.seating()
    return TournamentDisplay(
        model.id,
        name_of(model),
        " · ".join((game_title, _entrants_text(summary.entrants), organiser)),
        stage_text(summary),
        seconds,
        bool(seconds) and not summary.paused,
        form,
        form.format(time=clock_text(seconds or 0)),
        brief_text(model, elapsed),
        _notice(model, me),
        tuple(row.name for row in model.standings),
        standings_of(model, me) if begun else Standings((), ()),
        _("Seating in round {round}").format(round=tables[0].round) if tables else "",
        seating_of(model, me),
        tuple(map(correction_text, model.corrections.values())),
        tuple(text for _serial, text in sorted(model.messages.items())),
        tuple(actions_for(model, me)),
        model.duplicate and begun and model.standing_of(me) is not None,
    )


def seconds_left(model: TournamentModel, elapsed: float) -> int | None:
    summary = model.summary
    if summary.seconds < 0 or model.finished:
        return None
    return summary.seconds if summary.paused else max(0, summary.seconds - int(elapsed))


def brief_text(model: TournamentModel, elapsed: float = 0) -> str:
    seconds = seconds_left(model, elapsed)
    clock = _("paused") if model.summary.paused else "" if seconds is None else clock_text(seconds)
    return " · ".join(filter(None, (round_text(model.summary), clock)))


def comparison(model: TournamentModel, me: str) -> tuple[ComparedDeal, ...]:
    """What each table made of the reader's cards, deal by deal and the best first."""
    ordered = sorted(model.compared, key=lambda it: (it.round, it.position, -it.amount))
    deals = []
    for (number, position), group in itertools.groupby(ordered, lambda it: (it.round, it.position)):
        held = list(group)
        rows = tuple(
            ComparedRow(
                it.name,
                it.number,
                _contract_text(model.summary.game, it),
                exact_text(it.amount),
                exact_text(_gain(it, held)),
                "" if it.deal == lines.NOTHING else it.deal,
                it.name == me,
            )
            for it in held
        )
        title = _("Round {round}, deal {number}").format(round=number, number=position)
        deals.append(ComparedDeal(title, rows))
    return tuple(deals)


def _gain(one: lines.DealCompared, held: Sequence[lines.DealCompared]) -> Decimal:
    others = [it.amount for it in held if it is not one] or [one.amount]
    return round(one.amount - Decimal(sum(others)) / len(others), 2)


def _contract_text(game: str, deal: lines.DealCompared) -> str:
    if deal.contract == lines.NOTHING:
        return ""
    name = presenter_class(game).contract_name(deal.contract)
    return f"{name} ({', '.join(deal.declarers)})" if deal.declarers else name


def _longer_tables_text(model: TournamentModel) -> str:
    """While the clock is still that of the usual tables."""
    usual, minutes = model.term("seats"), model.term("match.minutes")
    if model.term("event.longFours") != "yes" or not (usual.isdecimal() and minutes.isdecimal()):
        return ""
    sizes = [len(table.names) for table in model.seating() if not table.finished]
    if not (sizes and min(sizes) <= int(usual) < max(sizes)):
        return ""
    more = clock_text(int(minutes) * EXTRA_SECONDS_A_MINUTE)
    return _(", and {more} more at a table of {count}").format(more=more, count=max(sizes))


def _entrants_text(count: int) -> str:
    return ngettext("{count} player", "{count} players", abs(count)).format(count=count)


def _notice(model: TournamentModel, me: str) -> str:
    summary, table = model.summary, model.table_of(me)
    if model.finished or not summary.entered:
        return place_text(model, me)
    if summary.stage is Stage.ENTERING:
        return _("You have entered. Your table is drawn when the tournament starts.")
    if table and not table.finished:
        return seat_text(table, me)
    if summary.stage is Stage.PLAYING:
        waiting = _("Other tables are still playing.") if table else _("You play next round.")
        return f"{place_text(model, me)} {waiting}".strip()
    return place_text(model, me)
