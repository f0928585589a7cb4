"""Choosing a card in a game with trumps: what it wins in this trick, less its worth if kept.

Everything is in trick points. The customs of the table follow from that one sum: a declarer draws
trumps because one of theirs fetches two, and a defender smears a 10 that is worth little in hand.
"""

from math import prod

from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.memory import Memory
from marias.games import Card, Rank, Seat, Suit
from marias.games.marias_core.tricks import SHARP_RANKS, card_points

SHARP = 10
OWN_TRUMP = 4.0
OTHERS_TRUMP = 4.0
TRUMP_RANK = 0.5
PLAIN_RANK = 0.12
MASTER = 1.0
VOID = 1.0
LEAD = 0.0
SEVEN_FIGHT = 3.0
QUIET_SEVEN = 8.0
LAST_TRUMP = 5.0
CATCHES_TEN = 1.5
FREES_TEN = 2.0
LONG_SUIT = 0.3

# The chances that a sharp card which stays in hand comes home later.
UNRUFFED = 0.9
AFTER_DRAWING = 0.7
SMEARED = 0.5
STRANDED = 0.15
GUARDED_TEN = 0.5
BARE_TEN = 0.25
OTHERS_ESO = 0.8
OTHERS_TEN = 0.55


class TrumpPlay:
    def __init__(self, memory: Memory) -> None:
        assert memory.trumps is not None
        allies = memory.allies()
        self._memory, self._allies, self._trumps = memory, allies, memory.trumps
        self._forecast = Forecast(memory, self._fallout)
        self._on_table = card_points(memory.trick.values())
        self._own_trumps = len(memory.held[self._trumps])
        self._enemies = [seat for seat in memory.others if allies[seat] < 1]
        lengths = [memory.length(seat, self._trumps) for seat in self._enemies]
        self._enemy_trumps = max(lengths, default=0.0)
        self._has_partner = any(allies[seat] > 0 for seat in memory.others)
        self._seven_holder = memory.view.seven_holder

    def merit(self, card: Card) -> float:
        won, gain = self._forecast.after(card)
        held = self._memory.held[card.suit]
        worth = self._trumps_worth if card.suit is self._trumps else self._plain_worth
        cost = worth(card.suit, held) - worth(card.suit, [c for c in held if c != card])
        merit = won * (self._on_table + card_points([card]) + LEAD) + gain - cost
        if not self._memory.trick and card.suit is not self._trumps:
            merit += LONG_SUIT * len(held)
        return merit

    def _trumps_worth(self, suit: Suit, cards: list[Card]) -> float:
        memory = self._memory
        each = OWN_TRUMP + (SEVEN_FIGHT if self._seven_holder is not None else 0)
        worth = sum(each + TRUMP_RANK * memory.strength[card] for card in cards)
        for guards, card in enumerate(cards):
            if card.rank in SHARP_RANKS:
                exposed = self._enemy_may_hold(memory.above(card))
                worth += SHARP * (1 - exposed * (1 - BARE_TEN) / (1 + guards))
        if cards and self._enemy_trumps < len(cards) + 0.5:
            worth += LAST_TRUMP
        if cards and cards[0].rank is Rank.SEVEN and self._seven_holder is None:
            worth += self._quiet_seven(len(cards))
        return worth

    def _quiet_seven(self, trumps: int) -> float:
        """It is worth keeping if it will outlast the other trumps, and a danger if it will not."""
        memory = self._memory
        rivals = max(memory.length(seat, self._trumps) for seat in memory.others)
        if len(memory.view.hand) <= 2:
            return QUIET_SEVEN * (1 - 2 * min(rivals, 1))
        return QUIET_SEVEN if trumps > rivals + 0.5 else 0.0

    def _plain_worth(self, suit: Suit, cards: list[Card]) -> float:
        memory = self._memory
        if not cards:
            return VOID if self._own_trumps or self._has_partner else 0.0
        worth, rounds = 0.0, 0
        for guards, card in reversed(list(enumerate(cards))):
            above = memory.above(card)
            worth += PLAIN_RANK * memory.strength[card] + (0 if above else MASTER)
            if card.rank in SHARP_RANKS:
                beaten = self._enemy_may_hold(above)
                survives = 1 - beaten * (1 - (GUARDED_TEN if guards else BARE_TEN))
                rounds += 1 + len(above)
                worth += SHARP * survives * self._comes_home(suit, rounds)
            if card.rank is Rank.ESO and Card(suit, Rank.TEN) in memory.unseen[suit]:
                worth += CATCHES_TEN
        return worth

    def _comes_home(self, suit: Suit, rounds: int) -> float:
        """The chance that a card which wins that round of its suit is not lost to a trump."""
        memory = self._memory
        trumps, cards = memory.unseen[self._trumps], memory.unseen[suit]
        safe = prod(
            1 - self._runs_out(seat, cards, rounds) * (1 - memory.lacks(seat, trumps))
            for seat in self._enemies
        )
        if self._own_trumps > self._enemy_trumps:
            rescued = AFTER_DRAWING
        else:
            rescued = SMEARED if self._has_partner else STRANDED
        return safe * UNRUFFED + (1 - safe) * rescued

    def _runs_out(self, seat: Seat, cards: list[Card], rounds: int) -> float:
        """The chance that `seat` cannot follow the first round, or else the second."""
        none, one = 1.0, 0.0
        for chance in map(self._memory.odds[seat].__getitem__, cards):
            none, one = none * (1 - chance), one * (1 - chance) + none * chance
        return none if rounds == 1 else none + one

    def _enemy_may_hold(self, cards: list[Card]) -> float:
        return 1 - prod(self._memory.lacks(seat, cards) for seat in self._enemies) if cards else 0

    def _fallout(self, seat: Seat, card: Card | None, won: float) -> float:
        ally = self._allies[seat]
        if card is None:
            return self._smear(seat, won)
        gain = 0.0
        if card.suit is self._trumps:
            fight = self._seven_holder in (seat, self._memory.seat)
            spent = OTHERS_TRUMP + TRUMP_RANK * self._memory.strength[card] + SEVEN_FIGHT * fight
            gain += spent * (1 - 2 * ally)
        if card.rank in SHARP_RANKS:
            home = OTHERS_ESO if card.rank is Rank.ESO else OTHERS_TEN
            if card.suit is self._trumps:
                home += 1 - OTHERS_ESO
            gain += SHARP * (won - (ally * home + (1 - ally) * (1 - home)))
            if card.rank is Rank.ESO and Card(card.suit, Rank.TEN) in self._memory.held[card.suit]:
                gain += FREES_TEN
        return gain

    def _smear(self, seat: Seat, won: float) -> float:
        """A player who can neither follow nor trump gives a sharp card to their own side."""
        memory, ally = self._memory, self._allies[seat]
        sharp = [c for cards in memory.unseen.values() for c in cards[-2:] if c.rank in SHARP_RANKS]
        saved = SHARP * (1 - OTHERS_TEN) * (1 - memory.lacks(seat, sharp))
        return saved * (ally * won - (1 - ally) * (1 - won))
