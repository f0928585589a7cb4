"""Choosing a card in a game with trumps: what it wins in this trick, less its worth if kept.

Everything is in trick points. The customs of the table follow from that one sum: a declarer draws
trumps because one of theirs fetches two, and a defender smears a 10 that is worth little in hand.
"""

from math import prod

from marias.bots.marias_core import values
from marias.bots.marias_core.forecast import Forecast
from marias.bots.marias_core.memory import Memory
from marias.games import Card, Rank, Seat, Suit
from marias.games.marias_core.contract import Part
from marias.games.marias_core.tricks import SHARP_RANKS, card_points, marriages_in, spouse

_SHARP = 10
_LATE = 3
"""With this many cards in hand, the fight for the last trick is on."""
_FORTY_OVER_TWENTY = 20
_DRAWING = 8
"""Drawing the last trumps before they can take a sharp card."""


class TrumpPlay:
    def __init__(self, memory: Memory) -> None:
        assert memory.trumps is not None
        self._memory, self._trumps, self._allies = memory, memory.trumps, memory.allies()
        self._forecast = Forecast(memory, self._fallout)
        partnered = any(self._allies[seat] > 0 for seat in memory.others)
        self._values = values.PARTNERED if partnered else values.ALONE
        self._enemies = [seat for seat in memory.others if self._allies[seat] < 1]
        self._enemy_trumps = max(memory.length(seat, self._trumps) for seat in self._enemies)
        self._late = len(memory.view.hand) <= _LATE
        self._in_control = not partnered and self._can_draw_all_trumps()
        self._worths = {suit: self._worth(suit, cards) for suit, cards in memory.held.items()}

    def merit(self, card: Card) -> float:
        memory, value, suit = self._memory, self._values, card.suit
        won, gain = self._forecast.after(card)
        lead = value.lead + value.late_lead * self._late
        at_stake = card_points([*memory.trick.values(), card]) + lead
        cost = self._worths[suit] - self._worth(suit, [c for c in memory.held[suit] if c != card])
        if not memory.trick:
            gain += self._as_lead(card)
        return won * at_stake + gain - cost + self._marriage_order(card)

    def _can_draw_all_trumps(self) -> bool:
        """Whether the hand has the top trump, and two to spare after the others are gone."""
        own, out = self._memory.held[self._trumps], self._memory.unseen[self._trumps]
        return bool(out) and len(own) >= len(out) + 2 and not self._memory.above(own[-1])

    def _as_lead(self, card: Card) -> float:
        if card.suit is not self._trumps:
            return self._values.long_suit_lead * len(self._memory.held[card.suit])
        sharp = any(
            c.rank in SHARP_RANKS and c.suit is not card.suit for c in self._memory.view.hand
        )
        return self._values.trump_lead + _DRAWING * (self._in_control and sharp)

    def _marriage_order(self, card: Card) -> float:
        """Where only the first marriage counts towards a sto, it must be the 40."""
        view, contract = self._memory.view, self._memory.contract
        if view.rules.hundred_marriage != "first" or contract.main.part is not Part.STO:
            return 0
        own = marriages_in(view.hand)
        ours = contract.main.owner is contract.side(self._memory.seat)
        settled = any(self._allies[marriage.seat] for marriage in view.marriages)
        if not ours or settled or len(own) < 2 or self._trumps not in own:
            return 0
        if spouse(card) not in view.hand:
            return 0
        return _FORTY_OVER_TWENTY if card.suit is self._trumps else -_FORTY_OVER_TWENTY

    def _worth(self, suit: Suit, cards: list[Card]) -> float:
        if not cards:
            return 0.0
        return self._trumps_worth(cards) if suit is self._trumps else self._plain_worth(suit, cards)

    def _trumps_worth(self, cards: list[Card]) -> float:
        memory, value = self._memory, self._values
        worth = 0.0
        for guards, card in enumerate(cards):
            worth += value.own_trump + value.trump_rank * memory.strength[card]
            if card.rank in SHARP_RANKS:
                exposed = self._enemy_may_hold(memory.above(card))
                worth += _SHARP * (1 - exposed * (1 - value.bare_ten) / (1 + guards))
        holder = memory.view.seven_holder
        if holder is None:
            worth += self._quiet_seven(len(cards)) if cards[0].rank is Rank.SEVEN else 0
        elif holder != memory.seat and self._allies[holder]:
            # A trump kept to the end would beat the partner's seven.
            return worth - self._late * len(cards) * (value.own_trump + value.quiet_seven)
        else:
            worth += value.seven_fight * len(cards)
        return worth + value.last_trump * (self._enemy_trumps < len(cards) + 0.5)

    def _quiet_seven(self, trumps: int) -> float:
        """It is worth keeping if it will outlast the other trumps, and a danger if it will not."""
        memory = self._memory
        rivals = max(memory.length(seat, self._trumps) for seat in memory.others)
        if len(memory.view.hand) <= 2:
            return self._values.quiet_seven * (1 - 2 * min(rivals, 1))
        return self._values.quiet_seven if trumps > rivals + 0.5 else 0.0

    def _plain_worth(self, suit: Suit, cards: list[Card]) -> float:
        memory, value = self._memory, self._values
        worth, rounds = 0.0, 0
        for guards, card in reversed(list(enumerate(cards))):
            above = memory.above(card)
            worth += value.plain_rank * memory.strength[card] + (0 if above else value.master)
            if card.rank in SHARP_RANKS:
                escapes = value.guarded_ten if guards else value.bare_ten
                survives = 1 - self._enemy_may_hold(above) * (1 - escapes)
                rounds += 1 + len(above)
                worth += _SHARP * survives * self._comes_home(suit, rounds)
            if card.rank is Rank.ESO and Card(suit, Rank.TEN) in memory.unseen[suit]:
                worth += value.eso_over_ten
        return worth

    def _comes_home(self, suit: Suit, rounds: int) -> float:
        """The chance that a card which wins that round of its suit is not lost to a trump."""
        memory, value = self._memory, self._values
        trumps, cards = memory.unseen[self._trumps], memory.unseen[suit]
        safe = prod(
            1 - self._runs_out(seat, cards, rounds) * (1 - memory.lacks(seat, trumps))
            for seat in self._enemies
        )
        can_draw = len(memory.held[self._trumps]) > self._enemy_trumps
        rescued = value.after_drawing if can_draw else value.outnumbered
        return safe * value.unruffed + (1 - safe) * rescued

    def _runs_out(self, seat: Seat, cards: list[Card], rounds: int) -> float:
        """The chance that `seat` cannot follow the first round, or else the second."""
        none, one = 1.0, 0.0
        for chance in map(self._memory.odds[seat].__getitem__, cards):
            none, one = none * (1 - chance), one * (1 - chance) + none * chance
        return none if rounds == 1 else none + one

    def _enemy_may_hold(self, cards: list[Card]) -> float:
        odds = self._memory.odds
        lacks = (1 - sum(odds[s][c] * (1 - self._allies[s]) for s in self._enemies) for c in cards)
        return 1 - prod(lacks)

    def _fallout(self, seat: Seat, card: Card | None, won: float) -> float:
        if card is None:
            return self._smear(seat, won)
        memory, value, ally = self._memory, self._values, self._allies[seat]
        gain = 0.0
        if card.suit is self._trumps:
            holder = memory.view.seven_holder
            fights = holder is not None and (holder == seat or self._allies[holder] > ally)
            spent = value.others_trump + value.trump_rank * memory.strength[card]
            gain += (spent + value.seven_fight * fights) * (1 - 2 * ally)
        if card.rank in SHARP_RANKS:
            home = value.others_eso if card.rank is Rank.ESO else value.others_ten
            if card.suit is self._trumps:
                home += 1 - value.others_eso
            gain += _SHARP * (won - (ally * home + (1 - ally) * (1 - home)))
            if card.rank is Rank.ESO and Card(card.suit, Rank.TEN) in memory.held[card.suit]:
                gain += value.ten_set_up
        return gain

    def _smear(self, seat: Seat, won: float) -> float:
        """A player who can neither follow nor trump gives a sharp card to their own side."""
        memory, ally = self._memory, self._allies[seat]
        sharp = [c for cards in memory.unseen.values() for c in cards[-2:] if c.rank in SHARP_RANKS]
        saved = _SHARP * (1 - self._values.others_ten) * (1 - memory.lacks(seat, sharp))
        return saved * (ally * won - (1 - ally) * (1 - won))
