"""What a match does to its table. Each step returns the lines that tell of it."""

from typing import Any

from msgspec.structs import replace

from marias.games import Result, Seat
from marias.hall.storage import MatchFinished
from marias.hall.table.match import Adjournment, Match
from marias.hall.table.snapshot import line_of, scores, seat_lines
from marias.hall.table.state import TableState
from marias.hall.table.transcript import Line, Transcript
from marias.protocol import table
from marias.protocol.settling import fewest_payments
from marias.records.match import NO_STAKE, MatchRecord
from marias.records.record import DealRecord


def deal_begun(state: TableState) -> list[Line]:
    _change(state, begun=True)
    return _progress(state)


def deal_settled(state: TableState, record: DealRecord, result: Result) -> list[Line]:
    recorder = state.recorder
    assert recorder is not None
    match = state.match.with_row(record, result.fleks, recorder.people)
    if state.plan.shared:
        match = match.with_holdings(record, recorder.people)
    state.kept.match = match.with_dealers(result.have_dealt, sorted(recorder.playing))
    return [line_of(match.rows[-1]), *_progress(state)]


def note_time(state: TableState, seconds: int) -> list[Line]:
    length = state.match.length(state.match_terms)
    assert length is not None
    if seconds < length:
        _change(state, seconds=seconds)
        return []
    _change(state, seconds=seconds, closing=table.MatchEnd.TIME, bell=bool(state.plan.reserved))
    return _progress(state)


def add_time(state: TableState, seconds: int) -> list[Line]:
    """It takes back a bell that has rung."""
    _change(state, added_seconds=state.match.added_seconds + seconds, closing=None, bell=False)
    return _progress(state)


def call_last_round(state: TableState, seat: Seat) -> list[Line]:
    _change(state, closing=table.MatchEnd.CALLED, least_deals=state.match.played + 1)
    return [line_of(table.LastRoundCalled(state.kept.seating[seat].name)), *_progress(state)]


def call_adjournment(state: TableState, seat: Seat) -> list[Line]:
    _change(state, adjournment=Adjournment(_places(state)))
    return [line_of(table.AdjournmentCalled(state.kept.seating[seat].name))]


def adjourn(state: TableState, until: int) -> list[Line]:
    """Whoever has left since the call keeps their seat too, unless it has been taken."""
    called, free = state.match.adjournment, state.free_seats
    assert called is not None
    places = {player: place for player, place in called.places.items() if place[0] in free}
    places |= _places(state)
    _change(state, adjournment=Adjournment(places, until, frozenset(places)))
    state.kept.ready, state.kept.stood_in = [], []
    return _progress(state)


def seats_changed(state: TableState, player: str, has_come: bool) -> list[Line]:
    """An adjourned match goes on as soon as all its players are back."""
    held = state.match.adjournment
    if held is None or held.until is None or player not in held.places:
        return []
    awaited = held.awaited - {player} if has_come else held.awaited | {player}
    if awaited == held.awaited:
        return []
    _change(state, adjournment=replace(held, awaited=awaited) if awaited else None)
    return list(map(line_of, state.match.awaited())) or _progress(state)


def end(state: TableState, why: table.MatchEnd, time: int) -> tuple[list[Line], MatchFinished]:
    kept, terms = state.kept, state.match_terms
    # Once the next shuffle is promised, the last deal's end is past and `game start` is open.
    before = () if kept.secret is None else (table.Waiting(), scores(kept.seating))
    payments = tuple(fewest_payments(state.match.balances))
    match = _change(state, ended=why, adjournment=None, payments=payments)
    record = MatchRecord(
        id=match.id,
        game=state.game.name,
        rules=state.rules.settings(),
        stake=str(terms.stake or NO_STAKE),
        ended=time,
        why=why,
        totals=match.totals,
        payments=payments,
        rows=match.rows,
    )
    # A rematch starts from a fresh pack, so no deal can give another away any more.
    revealed = () if state.plan.withholds_secrets else state.reveal_secrets()
    told = (*before, *match.result(terms), *revealed)
    lines = [*map(line_of, told), *_progress(state)]
    return lines, MatchFinished(record, match.people, state.terms.private, seal=state.plan.seal)


def begin_rematch(state: TableState, seat: Seat) -> list[Line]:
    kept = state.kept
    kept.put({at: one._replace(score=0, since=0) for at, one in kept.seating.items()})
    kept.match, kept.transcript, kept.carried = Match(), Transcript(), None
    kept.former_scores, kept.places, kept.stayers, kept.stood_in = {}, {}, [], []
    name, is_short = kept.seating[seat].name, state.players_missing
    kept.ready = [] if is_short else [seat]
    return [
        line_of(table.RematchBegun(name)),
        *seat_lines(kept.seating, state.rules.seats),
        *_progress(state),
        line_of(table.Waiting() if is_short else table.Ready(name)),
    ]


def _change(state: TableState, **changes: Any) -> Match:
    state.kept.match = match = replace(state.match, **changes)
    return match


def _progress(state: TableState) -> list[Line]:
    terms = state.match_terms
    return [line_of(state.match.progress(terms, state.kept.seating))] if terms.is_match else []


def _places(state: TableState) -> dict[str, tuple[Seat, str]]:
    seating = state.kept.seating
    return {one.player: (seat, one.name) for seat, one in seating.items() if one.is_person}
