"""Bots whose replies follow from the deal and the moves so far, and from nothing else."""

from random import Random

from marias.games import Seat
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


def chance_for(shared: SharedDeals, snapshot: Snapshot, seat: Seat) -> Random:
    secret = shared_secret(shared.seed, snapshot.deals)
    return Random(f"{secret} {seat} {heard_by(snapshot, seat)}")


def rehearse(plugin: GamePlugin, plan: TablePlan, number: int) -> DealRecord:
    """A shared deal, from 1, as it goes with `strong` in the seats of the plan's people.

    The plan's bots reply as they do at a table that goes at its own pace. It is slow, and
    touches nothing, so it can run in a thread.
    """
    assert plan.shared is not None
    bot_names = (f"robot-{seat}" for seat in range(len(plan.reserved)))
    state = TableState(plugin.game, Checkpoint.opening(plan, lambda: next(bot_names)))
    state.kept.deals = number - 1
    apply(state, entries.PromiseShuffle(shared_secret(plan.shared.seed, number)))
    apply(state, entries.StartDeal(None))
    while state.recorder is not None and state.recorder.deal.result is None:
        apply(state, due_move(state) or _bots_move(plugin, plan.shared, state))
    settlement = apply(state, entries.SettleDeal(0)).settlement
    assert settlement is not None
    return settlement.record


def _bots_move(plugin: GamePlugin, shared: SharedDeals, state: TableState) -> entries.GiveAnswer:
    snapshot = state.snapshot()
    ((seat, question),) = snapshot.questions.items()
    answer = question.answers[0]
    if len(question.answers) > 1:
        view = state.game.view(state.rules, seat)
        for event in snapshot.events_for(seat, 0):
            view.see(event)
        strategy = plugin.strategy(snapshot.seating[seat].level or Level.STRONG)
        answer = strategy(view, question, chance_for(shared, snapshot, seat))
    return entries.GiveAnswer(seat, answer_text(answer))
