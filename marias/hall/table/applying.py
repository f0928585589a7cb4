"""A table as a pure state machine: an entry goes in, and what it changed comes out.

The same entries give the same table, so this one path serves both play and recovery.
"""

from collections.abc import Sequence
from typing import assert_never

from msgspec import Struct

from marias.hall.storage import MatchFinished, StoredTable
from marias.hall.table import dealing, entries, match_steps, seats
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.snapshot import line_of
from marias.hall.table.state import TableState
from marias.hall.table.transcript import Line
from marias.plugin import Catalog
from marias.protocol.table import Committed
from marias.records.fairness import commitment


class Effect(Struct, frozen=True):
    lines: Sequence[Line] = ()
    seats_changed: bool = False
    settlement: dealing.Settlement | None = None
    result: MatchFinished | None = None


def apply(state: TableState, entry: entries.TableEntry) -> Effect:  # noqa: C901 (a flat list of cases)
    """Only a move can be refused, with `Refusal`. The other entries have been checked."""
    match entry:
        case entries.GiveAnswer(seat, answer, by_stand_in):
            return Effect((dealing.stand_in if by_stand_in else dealing.say)(state, seat, answer))
        case entries.SitDown(seat, who):
            return Effect(seats.sit_down(state, seat, who), seats_changed=True)
        case entries.SitOut(seat, who):
            return Effect(seats.sit_out(state, seat, who), seats_changed=True)
        case entries.GetUp(seat):
            return Effect(seats.get_up(state, seat), seats_changed=True)
        case entries.AbandonSeat(seat):
            return Effect(seats.abandon(state, seat), seats_changed=True)
        case entries.HandToBot(seat, bot):
            return Effect(seats.hand_to_bot(state, seat, bot), seats_changed=True)
        case entries.ForfeitDeal(seat):
            return Effect(seats.forfeit(state, seat))
        case entries.StartDeal(prepared):
            return Effect(dealing.start_deal(state, prepared), seats_changed=True)
        case entries.SettleDeal(time):
            lines, settlement = dealing.settle(state, time)
            return Effect(lines, seats_changed=True, settlement=settlement)
        case entries.PromiseShuffle(secret):
            state.kept.secret = secret
            return Effect([line_of(Committed(commitment(secret)))])
        case entries.BeginEarly():
            state.kept.started = True
        case entries.MixEntropy(seat, entropy):
            state.kept.entropy.append((seat, entropy))
        case entries.DecideRating(rated):
            assert state.recorder is not None
            state.recorder.rated = rated
        case entries.LayDown(seat, hand, moves):
            return Effect(dealing.lay_down(state, seat, hand, moves))
        case entries.ConcedeDeal(seat):
            return Effect(dealing.give_up(state, seat))
        case entries.NoteTime(seconds):
            return Effect(match_steps.note_time(state, seconds))
        case entries.BeginLastRound(seat):
            return Effect(match_steps.call_last_round(state, seat))
        case entries.CallAdjournment(seat):
            return Effect(match_steps.call_adjournment(state, seat), seats_changed=True)
        case entries.BeginAdjournment(until):
            return Effect(match_steps.adjourn(state, until), seats_changed=True)
        case entries.FinishMatch(why, time):
            lines, result = match_steps.end(state, why, time)
            return Effect(lines, seats_changed=True, result=result)
        case entries.BeginRematch(seat):
            return Effect(match_steps.begin_rematch(state, seat), seats_changed=True)
        case entries.StepIn(seat, name):
            return Effect(seats.step_in(state, seat, name), seats_changed=True)
        case entries.StepOut(seat):
            state.kept.attending.discard(seat)
        case entries.RetirePlayer(seat):
            return Effect(seats.retire(state, seat), seats_changed=True)
        case entries.AddTime(seconds):
            return Effect(match_steps.add_time(state, seconds))
        case entries.RevealSecrets():
            return Effect(list(map(line_of, state.reveal_secrets())))
        case _:
            assert_never(entry)
    return Effect()


def replayed(stored: StoredTable, games: Catalog) -> TableState:
    kept = Checkpoint.from_json(stored.checkpoint.state)
    if kept.plan.game not in games:
        raise ValueError(f"the game {kept.plan.game} is not installed")
    state = TableState(games[kept.plan.game].game, kept)
    for entry in stored.entries:
        apply(state, entries.decode(entry))
    return state


def check_restorable(stored: StoredTable, games: Catalog) -> None:
    """Raises whatever would keep a server from opening this table."""
    replayed(stored, games).snapshot()
