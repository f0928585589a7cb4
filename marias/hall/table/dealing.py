"""What a deal does to a table, from the shuffle to the bill."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from marias.games import Card, Event, Refusal, Result, Seat, Setup, Text
from marias.games.refusal import NOT_AN_ANSWER, OUT_OF_TURN
from marias.games.state import Hands
from marias.hall.table import match_steps
from marias.hall.table.claims import Claims, Moves
from marias.hall.table.recorder import DealRecorder
from marias.hall.table.seats import vacate
from marias.hall.table.snapshot import line_of, scores, seat_lines
from marias.hall.table.state import READY_ANSWERS, TableState
from marias.hall.table.transcript import Line, Transcript
from marias.protocol import table
from marias.protocol.terms import LayingDown
from marias.records.fairness import commitment, shuffle_from
from marias.records.record import DealRecord
from marias.records.shared import shared_setup

UNREVEALED_KEPT = 50


class Settlement(NamedTuple):
    record: DealRecord
    people: Mapping[str, str]
    sealed: bool
    rated: bool


def start_deal(state: TableState, prepared: Hands | None) -> list[Line]:
    kept, retry = state.kept, state.plan.retry
    kept.put({seat: occupant._replace(since=0) for seat, occupant in kept.seating.items()})
    kept.started, kept.ready, kept.deals = True, [], kept.deals + 1
    # Whoever resumes hears the deal from here, so it starts with what the others know already.
    kept.transcript = Transcript()
    kept.transcript.extend(seat_lines(kept.seating, state.rules.seats))
    setup = _shuffled(state, prepared) if retry is None else retry.setup()
    recorder = DealRecorder(state.game, state.rules, setup, kept.seating, kept.transcript)
    state.recorder = recorder
    if state.match_terms.laydown is not LayingDown.NO and state.game.early_end:
        state.claims = Claims(state.game, state.rules, recorder.deal, kept.transcript)
    lines = [] if kept.match is None else match_steps.deal_begun(state)
    lines += state.transcribed(line_of(table.DealBegun())) + recorder.open()
    return lines if retry is None else lines + _say_all(state, retry.moves)


def say(state: TableState, seat: Seat, text: str, by_stand_in: bool = False) -> list[Line]:
    answer, occupant = state.parse_answer(text), state.kept.seating[seat]
    if state.recorder is not None:
        return state.recorder.say(seat, answer, by_stand_in or occupant.left)
    if seat not in state.questions:
        raise Refusal(OUT_OF_TURN)
    if answer not in READY_ANSWERS:
        raise Refusal(NOT_AN_ANSWER)
    state.kept.ready.append(seat)
    return [line_of(table.Ready(occupant.name))]


def stand_in(state: TableState, seat: Seat, text: str) -> list[Line]:
    if state.recorder is None:
        state.kept.stood_in.append(seat)
    stood_in = line_of(table.StoodIn(state.kept.seating[seat].name))
    lines = state.transcribed(stood_in, line_of(table.StandInSaid(Text(text)), seat))
    return lines + say(state, seat, text, by_stand_in=True)


def lay_down(state: TableState, seat: Seat, hand: tuple[Card, ...], moves: Moves) -> list[Line]:
    claimed = line_of(table.Claimed(state.kept.seating[seat].name, hand))
    return state.transcribed(claimed) + _say_all(state, moves)


def give_up(state: TableState, seat: Seat) -> list[Line]:
    assert state.recorder is not None
    return state.recorder.give_up(seat, line_of(table.GaveUp(state.kept.seating[seat].name)))


def settle(state: TableState, time: int) -> tuple[list[Line], Settlement | None]:
    """A deal that is tried again leaves no record."""
    kept, recorder = state.kept, state.recorder
    assert recorder is not None
    result = recorder.deal.result
    assert result is not None
    kept.add_to_scores(result.payments)
    if state.plan.retry is None:
        lines, settlement = _record(state, recorder, result, time)
    else:
        paid = table.Paid(table.NOTHING, tuple(recorder.payments(result).items()))
        lines, settlement = state.transcribed(line_of(paid)), None
    lines += state.transcribed(line_of(scores(kept.seating)))
    state.recorder = state.claims = None
    kept.secret, kept.entropy, kept.stood_in = None, [], []
    kept.carried, kept.stayers = result.carried, sorted(recorder.playing)
    belongings = state.game.belongings(result.carried)
    for seat, occupant in recorder.participants:
        if occupant.player:
            kept.note_place(occupant.player, seat, belongings.get(seat))
    for seat, occupant in kept.seating.items():
        if occupant.left and not state.plan.reserved:
            lines += vacate(state, seat)
    return lines, settlement


def _record(
    state: TableState, recorder: DealRecorder, result: Result, time: int
) -> tuple[list[Line], Settlement]:
    kept = state.kept
    assert kept.secret is not None
    entropy = [added for _, added in kept.entropy]
    record = recorder.record(result, kept.secret, entropy, time, state.plan.play)
    paid = table.Paid(record.id, tuple(record.payments.items()))
    lines = state.transcribed(*map(line_of, (paid, *_reveal(state, record, result))))
    if kept.match is not None:
        lines += match_steps.deal_settled(state, record, result)
    sealed = _gives_next_deal_away(state, result)
    return lines, Settlement(record, recorder.people, sealed, bool(recorder.rated))


def _say_all(state: TableState, moves: Moves) -> list[Line]:
    return [line for seat, text in moves for line in say(state, seat, text)]


def _shuffled(state: TableState, prepared: Hands | None) -> Setup:
    kept = state.kept
    assert kept.secret is not None
    kept.transcript.extend([line_of(table.Committed(commitment(kept.secret)))])
    if state.plan.shared:
        return shared_setup(kept.secret, kept.deals, tuple(kept.seating))
    setup = Setup(
        players=tuple(kept.seating),
        shuffle=shuffle_from(kept.secret, [entropy for _, entropy in kept.entropy]),
        carried=kept.carried,
        newcomers=tuple(seat for seat in kept.seating if seat not in kept.stayers),
        prepared=prepared,
    )
    return _with_belongings(state, setup)


def _with_belongings(state: TableState, setup: Setup) -> Setup:
    """Whoever is back gets what they left, and to the deal they have never been away."""
    kept = state.kept
    places = {seat: kept.places.get(kept.seating[seat].player) for seat in setup.newcomers}
    back = {seat: place[1] for seat, place in places.items() if place and place[1] is not None}
    if not back:
        return setup
    carried, restored = state.game.give_back(setup.carried, back)
    newcomers = tuple(seat for seat in setup.newcomers if seat not in restored)
    return replace(setup, carried=carried, newcomers=newcomers)


def _gives_next_deal_away(state: TableState, result: Result) -> bool:
    return result.carries_secrets and not state.plan.shared


def _reveal(state: TableState, record: DealRecord, result: Result) -> list[Event]:
    kept = state.kept
    if not record.prepared:
        kept.unrevealed = [*kept.unrevealed, record.secret][-UNREVEALED_KEPT:]
    if state.plan.withholds_secrets or (
        _gives_next_deal_away(state, result) and not state.forfeited
    ):
        return []
    return state.reveal_secrets()
