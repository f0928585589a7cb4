"""Dvě sedmy: a race to strip the other side of trumps and helpers, in which points are no use."""

from collections.abc import Collection
from math import comb

from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.hand import length
from marias.bots.marias_core.memory import Memory
from marias.bots.marias_core.prospects import logistic
from marias.bots.marias_core.trump_play import TrumpPlay
from marias.games import Card, Rank, Seat, Suit
from marias.games.licitovany.dve_sedmy import DEADLY_HELPERS
from marias.games.marias_core.contract import Contract, Part
from marias.games.marias_core.tricks import SHARP_RANKS

FEWEST_HELPERS = 4
"""With fewer, some defender still has a helper after the declarer has led all the others."""

_BASE_ODDS = -28.7
_TRUMP_ODDS, _HELPER_ODDS = 2.9, 3.0
_SHARP_TRUMP_ODDS, _SHARP_HELPER_ODDS, _SIDE_ESO_ODDS = 0.4, 0.85, 1.2

_TRUMP, _HELPER, _RANK, _LEAD, _LAST_ENTRY = 10.0, 8.0, 0.3, 5.0, 10.0
_STO_SHARE = 0.3
"""How much the points count when a sto is played too."""


def dve_sedmy_chance(hand: Collection[Card], trumps: Suit, helper: Suit) -> float:
    if Card(trumps, Rank.SEVEN) not in hand or Card(helper, Rank.SEVEN) not in hand:
        return 0.0
    if length(hand, helper) < FEWEST_HELPERS:
        return 0.0
    # Helpers are of no use beyond the trumps that buy the lead for them.
    surplus = max(0, length(hand, helper) + 1 - length(hand, trumps))
    odds = _BASE_ODDS - surplus * _HELPER_ODDS / 2
    for suit, rank in hand:
        if suit is trumps:
            odds += _TRUMP_ODDS + _SHARP_TRUMP_ODDS * (rank in SHARP_RANKS)
        elif suit is helper:
            odds += _HELPER_ODDS + _SHARP_HELPER_ODDS * (rank in SHARP_RANKS)
        elif rank is Rank.ESO:
            odds += _SIDE_ESO_ODDS
    return logistic(odds) * _splits_well(len(Rank) - length(hand, helper))


def spoils_dve_sedmy(hand: Collection[Card], contract: Contract) -> bool:
    """Whether a defender's hand is all but sure to beat them."""
    sevens = contract.announced_sevens
    return any(s in hand or length(hand, s.suit) >= DEADLY_HELPERS for s in sevens)


class DveSedmyTactics:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._allies = memory, memory.allies()
        self._forecast = Forecast(memory, self._fallout)
        self._points = TrumpPlay(memory) if memory.contract.main.part is Part.STO else None

    def merit(self, card: Card) -> float:
        memory = self._memory
        won, gain = self._forecast.after(card)
        merit = _LEAD * won + gain - self._worth(card)
        # The declarer needs one trump besides the seven, to win the eighth trick with.
        spare = len(memory.held[card.suit]) - (memory.seat == memory.contract.declarer)
        if card.suit is memory.trumps and spare == 1:
            merit -= _LAST_ENTRY
        return merit + (_STO_SHARE * self._points.merit(card) if self._points else 0)

    def _worth(self, card: Card) -> float:
        memory = self._memory
        by_suit = {memory.trumps: _TRUMP, memory.contract.helper: _HELPER}
        return by_suit.get(card.suit, 0.0) + _RANK * memory.strength[card]

    def _fallout(self, seat: Seat, card: Card | None, won: float) -> float:
        return 0.0 if card is None else self._worth(card) * (1 - 2 * self._allies[seat])


def _splits_well(helpers: int) -> float:
    """The chance that neither hand of ten has four of the missing helpers."""
    splits = (one for one in range(DEADLY_HELPERS) if 0 <= helpers - one < DEADLY_HELPERS)
    return sum(comb(10, one) * comb(10, helpers - one) for one in splits) / comb(20, helpers)
