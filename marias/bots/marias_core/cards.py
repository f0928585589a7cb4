"""Answering the question `put`, whatever the contract."""

from collections.abc import Callable
from typing import TypeVar

from marias.bots.marias_core.dve_sedmy import DveSedmyTactics
from marias.bots.marias_core.higher_play import BetlDefence, BetlPlay, DurchDefence, DurchPlay
from marias.bots.marias_core.memory import Memory
from marias.bots.marias_core.trump_play import TrumpPlay
from marias.games import Answer, Card, Question
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Part
from marias.games.marias_core.view import MariasView

V = TypeVar("V", bound=MariasView)


def play_card(view: V, question: Question, recall: Callable[[V], Memory] = Memory) -> Answer:
    puts = [answer for answer in question.answers if isinstance(answer, Put)]
    if len(puts) == 1:
        return puts[0]
    merit = _merit(recall(view))
    return max(puts, key=lambda put: merit(put.card))


def _merit(memory: Memory) -> Callable[[Card], float]:
    contract = memory.contract
    if contract.helper is not None:
        return DveSedmyTactics(memory).merit
    if contract.trumps is not None:
        return TrumpPlay(memory).merit
    declares = memory.seat == contract.declarer
    if contract.main.part is Part.BETL:
        return BetlPlay(memory).merit if declares else BetlDefence(memory).merit
    return DurchPlay(memory).merit if declares else DurchDefence(memory).merit
