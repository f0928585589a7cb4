"""Answering the question `put`, whatever the contract."""

from collections.abc import Callable
from functools import partial

from marias.bots.marias_core import higher_play
from marias.bots.marias_core.forecast import Allies, Forecast
from marias.bots.marias_core.memory import Memory
from marias.bots.marias_core.trump_play import TrumpPlay
from marias.games import Answer, Card, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Contract, Part, Side
from marias.games.marias_core.view import MariasView

_HIGHER_MERITS = {
    (Part.BETL, Side.DECLARER): higher_play.betl_merit,
    (Part.BETL, Side.DEFENCE): higher_play.betl_defence_merit,
    (Part.DURCH, Side.DECLARER): higher_play.durch_merit,
    (Part.DURCH, Side.DEFENCE): higher_play.durch_defence_merit,
}


def open_sides(memory: Memory) -> Allies:
    """The allies in a deal whose sides everyone knows."""
    side = memory.contract.side
    return {seat: float(side(seat) is side(memory.seat)) for seat in memory.view.order}


def play_card(
    view: MariasView, question: Question, allies_in: Callable[[Memory], Allies] = open_sides
) -> Answer:
    puts = [answer for answer in question.answers if isinstance(answer, Put)]
    if len(puts) == 1:
        return puts[0]
    assert view.contract is not None
    memory = Memory(view, view.contract)
    merit = _merit(memory, view.contract, allies_in(memory))
    return max(puts, key=lambda put: merit(put.card))


def _merit(memory: Memory, contract: Contract, allies: Allies) -> Callable[[Card], float]:
    if contract.trumps is not None:
        return TrumpPlay(memory, allies).merit
    merit = _HIGHER_MERITS[contract.main.part, contract.side(memory.seat)]
    return partial(merit, memory, Forecast(memory, allies))
