"""The merit of a card in a betl or a durch, for the declarer and for the defence."""

from math import prod

from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.higher_games import Ranks, suit_ducks, suit_ducks_after, suit_runs
from marias.bots.marias_core.memory import Memory
from marias.games import Card, Seat

_TIE_BREAK = 0.001


class BetlPlay:
    """Lose this trick, with the card that would have been the most dangerous later."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._forecast = memory, Forecast(memory)

    def merit(self, card: Card) -> float:
        memory, rank = self._memory, self._memory.strength[card]
        own, out = _suit_of(memory, card)
        if memory.trick:
            later = suit_ducks(tuple(other for other in own if other != rank), out)
        else:
            later = suit_ducks_after(rank, own, out)
        relief = later / suit_ducks(own, out)
        return (1 - self._forecast.after(card).won) * (relief + _TIE_BREAK * rank)


class BetlDefence:
    """Leave the trick to the declarer, or else prepare for it.

    A *hole* is a card of the declarer's that the defence can lead under. The defenders keep their
    cards below it, get rid of those above it, and give the declarer no chance to shed it.
    """

    _SHED, _FREE_DISCARD, _COVER, _UNDERCUT, _PARTNERS_DISCARD = 0.3, 0.3, 0.08, 0.05, 0.08

    def __init__(self, memory: Memory) -> None:
        self._memory, self._declarer = memory, memory.contract.declarer
        self._forecast = Forecast(memory, self._fallout)
        odds = memory.odds[self._declarer]
        self._holes = {card: chance * self._undercut(card) for card, chance in odds.items()}

    def merit(self, card: Card) -> float:
        won, gain = self._forecast.after(card)
        shortness = 1 / len(self._memory.held[card.suit])
        tie_break = _TIE_BREAK * self._memory.strength[card]
        return 1 - won + gain + self._riddance(card) * (1 + shortness) + tie_break

    def _undercut(self, card: Card) -> float:
        """The chance that a defender has a lower card of the suit."""
        memory, strength = self._memory, self._memory.strength
        if any(strength[own] < strength[card] for own in memory.held[card.suit]):
            return 1.0
        odds = memory.odds[self._declarer]
        return 1 - prod(odds[c] for c in memory.unseen[card.suit] if strength[c] < strength[card])

    def _riddance(self, card: Card) -> float:
        """What the defence gains by no longer having this card."""
        memory, above = self._memory, self._memory.above(card)
        below = (c for c in memory.unseen[card.suit] if c not in above and c != card)
        covers, undercuts = (sum(map(self._holes.__getitem__, cs)) for cs in (below, above))
        return self._COVER * min(covers, 1) - self._UNDERCUT * min(undercuts, 1)

    def _fallout(self, seat: Seat, card: Card | None, won: float) -> float:
        if seat != self._declarer:
            return self._PARTNERS_DISCARD if card is None else self._riddance(card)
        return -won * (self._FREE_DISCARD if card is None else self._SHED * self._undercut(card))


class DurchPlay:
    """Sure tricks first, and solid suits before the others, so that a guard may be thrown away."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._forecast = memory, Forecast(memory)

    def merit(self, card: Card) -> float:
        memory = self._memory
        solid = suit_runs(*_suit_of(memory, card), len(memory.others))
        return self._forecast.after(card).won + _TIE_BREAK * (solid + memory.strength[card] / 100)


class DurchDefence:
    """Keep whatever may yet beat a card of the declarer's, and the low cards that guard it."""

    _SURVIVES_A_MISSING_GUARD = 0.3

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def merit(self, card: Card) -> float:
        held = self._memory.held[card.suit]
        loss = self._stopping(held) - self._stopping([c for c in held if c != card])
        return -loss - _TIE_BREAK * self._memory.strength[card]

    def _stopping(self, cards: list[Card]) -> float:
        if not cards:
            return 0.0
        memory, top = self._memory, cards[-1]
        odds, above = memory.odds[memory.contract.declarer], memory.above(top)
        beatable = sum(odds[card] for card in memory.unseen[top.suit] if card not in above)
        missing_guards = max(0, len(above) + 1 - len(cards))
        return min(beatable, 1.0) * self._SURVIVES_A_MISSING_GUARD**missing_guards


def _suit_of(memory: Memory, card: Card) -> tuple[Ranks, Ranks]:
    """The ranks held in this card's suit, and those unseen."""
    strength = memory.strength.__getitem__
    held, unseen = memory.held[card.suit], memory.unseen[card.suit]
    return tuple(map(strength, held)), tuple(map(strength, unseen))
