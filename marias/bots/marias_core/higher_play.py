"""The merit of a card in a betl or a durch, for the declarer and for the defence."""

from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.higher_games import Ranks, suit_ducks, suit_runs
from marias.bots.marias_core.memory import Memory
from marias.games import Card

FREE_DISCARD = 0.15
"""What it costs the defence of a betl to let the declarer throw a card away."""
TIE_BREAK = 0.001


def betl_merit(memory: Memory, forecast: Forecast, card: Card) -> float:
    """Lose this trick, with the card that would have been the most dangerous later."""
    own, out = _ranks(memory, memory.held[card.suit]), _ranks(memory, memory.unseen[card.suit])
    rest = tuple(rank for rank in own if rank != memory.strength[card])
    defenders = len(memory.others)
    relief = suit_ducks(rest, out, defenders) / suit_ducks(own, out, defenders)
    return (1 - forecast.after(card).won) * (relief + TIE_BREAK * memory.strength[card])


def betl_defence_merit(memory: Memory, forecast: Forecast, card: Card) -> float:
    """Leave the trick to the declarer. Failing that, be rid of cards that would cover theirs."""
    declarer = memory.contract.declarer
    caught = 1 - forecast.after(card).won
    if not memory.trick:
        return caught - FREE_DISCARD * memory.lacks(declarer, memory.unseen[card.suit])
    odds, above = memory.odds[declarer], memory.above(card)
    covers = sum(odds[c] for c in memory.unseen[card.suit] if c not in above)
    undercuts = sum(odds[c] for c in above)
    shortness = 1 / len(memory.held[card.suit])
    return caught + TIE_BREAK * (covers * (1 + shortness) - undercuts + memory.strength[card] / 8)


def durch_merit(memory: Memory, forecast: Forecast, card: Card) -> float:
    """Sure tricks first, and solid suits before the others, so that a guard may be thrown away."""
    own, out = _ranks(memory, memory.held[card.suit]), _ranks(memory, memory.unseen[card.suit])
    solid = suit_runs(own, out, len(memory.others))
    return forecast.after(card).won + TIE_BREAK * (solid + memory.strength[card] / 100)


def durch_defence_merit(memory: Memory, forecast: Forecast, card: Card) -> float:
    """Keep whatever may yet beat a card of the declarer's, and the low cards that guard it."""
    held, odds = memory.held[card.suit], memory.odds[memory.contract.declarer]

    def stopping(cards: list[Card]) -> float:
        if not cards:
            return 0.0
        above = memory.above(cards[-1])
        beatable = sum(odds[c] for c in memory.unseen[card.suit] if c not in above)
        return min(beatable, 1.0) * 0.3 ** max(0, len(above) + 1 - len(cards))

    loss = stopping(held) - stopping([c for c in held if c != card])
    return -loss - TIE_BREAK * memory.strength[card]


def _ranks(memory: Memory, cards: list[Card]) -> Ranks:
    return tuple(memory.strength[card] for card in cards)
