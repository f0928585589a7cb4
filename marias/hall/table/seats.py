"""What coming and going does to a table. Each step returns the lines that tell of it."""

from marias.games import Seat
from marias.hall.table import match_steps
from marias.hall.table.plan import Admission
from marias.hall.table.snapshot import Occupant, line_of, scores, seat_event, seat_lines
from marias.hall.table.state import TableState
from marias.hall.table.transcript import Line
from marias.protocol import replies, table


def sit_down(state: TableState, seat: Seat, who: Occupant) -> list[Line]:
    lines = _arrive(state, seat, who._replace(since=len(state.kept.transcript.events)))
    if state.recorder is not None:
        lines += state.recorder.join(seat, who)
        if seat not in state.recorder.playing:
            lines += state.transcribed(line_of(table.Waits(who.name, table.WaitReason.NEXT_DEAL)))
    elif state.is_adjourned:
        lines += match_steps.seats_changed(state, who.player, has_come=True)
    return lines


def sit_out(state: TableState, seat: Seat, who: Occupant) -> list[Line]:
    assert state.recorder is not None
    why = state.recorder.why_wait(who.name, is_bot=who.level is not None)
    assert why is not None
    # Back in their own seat, a player hears again what they were told there.
    is_anothers = state.recorder.was_anothers(seat, who.player)
    since = len(state.kept.transcript.events) if is_anothers else 0
    lines = _arrive(state, seat, who._replace(since=since))
    return lines + state.transcribed(line_of(table.Waits(who.name, why)))


def get_up(state: TableState, seat: Seat) -> list[Line]:
    kept, recorder, lines = state.kept, state.recorder, _departed(state, seat)
    if recorder is not None and seat in recorder.playing:
        if not state.game.drop_in:
            return abandon(state, seat)
        amount, told = recorder.leave(seat)
        kept.add_to_scores({seat: amount})
        lines += told
    if state.is_adjourned:
        lines += match_steps.seats_changed(state, kept.seating[seat].player, has_come=False)
    lines += vacate(state, seat)
    if state.plan.admission is Admission.IN_ORDER and not kept.started:
        kept.close_ranks()
        lines += seat_lines(kept.seating, state.rules.seats)
    return lines


def abandon(state: TableState, seat: Seat) -> list[Line]:
    leaver = state.kept.seating[seat]
    state.kept.put({seat: leaver._replace(left=True)})
    abandoned = state.transcribed(line_of(table.Abandoned(leaver.name)))
    return _departed(state, seat) + abandoned + _pass_host_on(state)


def forfeit(state: TableState, seat: Seat) -> list[Line]:
    state.forfeited = True
    if state.recorder is None:
        return [*_departed(state, seat), line_of(scores(state.kept.seating))]
    return _departed(state, seat) + state.recorder.forfeit(seat)


def hand_to_bot(state: TableState, seat: Seat, bot: Occupant) -> list[Line]:
    leaver, lines = state.kept.seating[seat], _departed(state, seat)
    lines += _seat(state, seat, bot._replace(score=leaver.score, since=leaver.since))
    if state.recorder is not None:
        state.recorder.replace(seat, bot.name)
    return [*lines, line_of(replies.Arrived(bot.name))]


def step_in(state: TableState, seat: Seat, name: str) -> list[Line]:
    state.kept.attending.add(seat)
    if (occupant := state.kept.seating[seat]).name == name:
        return []
    if state.recorder is not None:
        state.recorder.respell(seat, name)
    return _seat(state, seat, occupant._replace(name=name))


def retire(state: TableState, seat: Seat) -> list[Line]:
    state.kept.attending.discard(seat)
    return abandon(state, seat)


def vacate(state: TableState, seat: Seat) -> list[Line]:
    kept, was_asking = state.kept, not state.players_missing
    kept.vacate(seat)
    lines = state.transcribed(line_of(table.SeatFree(seat))) + _pass_host_on(state)
    if state.recorder is None:
        kept.entropy = [added for added in kept.entropy if added[0] != seat]
        kept.stood_in = [other for other in kept.stood_in if other != seat]
        if was_asking and state.players_missing:
            kept.ready, kept.stood_in = [], []
            lines.append(line_of(table.Waiting()))
    return lines


def _arrive(state: TableState, seat: Seat, who: Occupant) -> list[Line]:
    lines = _seat(state, seat, who._replace(score=state.kept.former_scores.pop(who.player, 0)))
    if state.recorder is not None:
        state.recorder.joins += 1
    return [*lines, line_of(replies.Arrived(who.name))]


def _departed(state: TableState, seat: Seat) -> list[Line]:
    return [line_of(replies.Departed(state.kept.seating[seat].name))]


def _seat(state: TableState, seat: Seat, who: Occupant) -> list[Line]:
    state.kept.put({seat: who})
    return state.transcribed(line_of(seat_event(state.kept.seating, seat))) + _pass_host_on(state)


def _pass_host_on(state: TableState) -> list[Line]:
    people = [occupant.name for occupant in state.kept.seating.values() if occupant.is_person]
    if not people or state.kept.host in people or state.plan.reserved:
        return []
    state.kept.host = people[0]
    return [line_of(table.HostIs(people[0]))]
