"""Bots whose replies follow from the deal and the moves so far, and from nothing else."""

import hmac
from collections.abc import Awaitable, Callable

from marias.games import Answer, Seat
from marias.hall.jobs import MoveJob, SeatKnowledge
from marias.hall.table import entries
from marias.hall.table.applying import apply
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.match_requests import due_move
from marias.hall.table.plan import SharedDeals, TablePlan
from marias.hall.table.snapshot import Snapshot
from marias.hall.table.state import TableState
from marias.plugin import GamePlugin
from marias.protocol.codec import answer_text
from marias.protocol.commands import Level
from marias.records.record import DealRecord
from marias.records.shared import shared_secret


def heard_by(snapshot: Snapshot, seat: Seat) -> int:
    """Only the game's own events count, so that coming, going and names change nothing."""
    return sum(1 for _ in snapshot.events_for(seat, 0))


def seed_for(shared: SharedDeals, snapshot: Snapshot, seat: Seat) -> int:
    """A worker is told it, so it must not lead back to the secret, and to the others' cards."""
    secret = shared_secret(shared.seed, snapshot.deals)
    move = f"marias-bot {seat} {heard_by(snapshot, seat)}"
    return int.from_bytes(hmac.digest(secret.encode(), move.encode(), "sha256")[:8])


async def rehearse(
    plugin: GamePlugin, plan: TablePlan, number: int, think: Callable[[MoveJob], Awaitable[Answer]]
) -> DealRecord:
    """A shared deal, from 1, as it goes with `strong` in the seats of the plan's people.

    The plan's bots reply as they do at a table that goes at its own pace. Each move is a job of its
    own, so the deals' secret stays here.
    """
    assert plan.shared is not None
    bot_names = (f"robot-{seat}" for seat in range(len(plan.reserved)))
    state = TableState(plugin.game, Checkpoint.opening(plan, lambda: next(bot_names)))
    state.kept.deals = number - 1
    apply(state, entries.PromiseShuffle(shared_secret(plan.shared.seed, number)))
    apply(state, entries.StartDeal(None))
    while state.recorder is not None and state.recorder.deal.result is None:
        apply(state, due_move(state) or await _bots_move(plan.shared, state, think))
    settlement = apply(state, entries.SettleDeal(0)).settlement
    assert settlement is not None
    return settlement.record


async def _bots_move(
    shared: SharedDeals, state: TableState, think: Callable[[MoveJob], Awaitable[Answer]]
) -> entries.GiveAnswer:
    snapshot = state.snapshot()
    ((seat, question),) = snapshot.questions.items()
    answer = question.answers[0]
    if len(question.answers) > 1:
        known = SeatKnowledge.of(state.rules, snapshot.events_for(seat, 0), question)
        level = snapshot.seating[seat].level or Level.STRONG
        answer = await think(MoveJob(known, seed_for(shared, snapshot, seat), level))
    return entries.GiveAnswer(seat, answer_text(answer))
