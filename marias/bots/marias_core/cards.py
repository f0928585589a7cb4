"""Answering the question `put`, whatever the contract."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from marias.bots.marias_core import higher_play
from marias.bots.marias_core.dve_sedmy import DveSedmyPlay
from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.memory import Memory
from marias.bots.marias_core.trump_play import TrumpPlay
from marias.games import Answer, Card, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Part, Side
from marias.games.marias_core.view import MariasView

V = TypeVar("V", bound=MariasView)

_HIGHER_MERITS = {
    (Part.BETL, Side.DECLARER): higher_play.betl_merit,
    (Part.BETL, Side.DEFENCE): higher_play.betl_defence_merit,
    (Part.DURCH, Side.DECLARER): higher_play.durch_merit,
    (Part.DURCH, Side.DEFENCE): higher_play.durch_defence_merit,
}


def play_card(view: V, question: Question, recall: Callable[[V], Memory] = Memory) -> Answer:
    puts = [answer for answer in question.answers if isinstance(answer, Put)]
    if len(puts) == 1:
        return puts[0]
    merit = _merit(recall(view))
    return max(puts, key=lambda put: merit(put.card))


def _merit(memory: Memory) -> Callable[[Card], float]:
    contract = memory.contract
    if contract.helper is not None:
        return DveSedmyPlay(memory).merit
    if contract.trumps is not None:
        return TrumpPlay(memory).merit
    merit = _HIGHER_MERITS[contract.main.part, contract.side(memory.seat)]
    return partial(merit, memory, Forecast(memory))
