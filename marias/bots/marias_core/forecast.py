"""How the open trick is likely to end after a card, given the duties of those yet to play."""

from collections.abc import Callable
from typing import NamedTuple

from marias.bots.marias_core.memory import Memory, Odds
from marias.games import Card, Seat, Suit
from marias.games.marias_core.tricks import winning_card

Fallout = Callable[[Seat, Card | None, float], float]
"""The gain when a seat plays a card, or discards (`None`), given our chance of the trick."""


class TrickForecast(NamedTuple):
    won: float
    """The chance that our side takes the trick."""
    gain: float
    """The expected `Fallout` of the cards still to come."""


class Forecast:
    def __init__(self, memory: Memory, fallout: Fallout = lambda *_: 0.0) -> None:
        self._memory, self._allies, self._fallout = memory, memory.allies(), fallout
        self._known: dict[tuple[int, Suit, Card, Seat], TrickForecast] = {}

    def after(self, card: Card) -> TrickForecast:
        memory = self._memory
        seats, cards = [*memory.trick, memory.seat], [*memory.trick.values(), card]
        best = winning_card(cards, memory.trumps)
        return self._from(0, cards[0].suit, best, seats[cards.index(best)])

    def _from(self, turn: int, led: Suit, best: Card, winner: Seat) -> TrickForecast:
        if turn == len(self._memory.yet_to_play):
            return TrickForecast(self._allies[winner], 0.0)
        key = turn, led, best, winner
        if key not in self._known:
            self._known[key] = self._reply(*key)
        return self._known[key]

    def _reply(self, turn: int, led: Suit, best: Card, winner: Seat) -> TrickForecast:
        seat = self._memory.yet_to_play[turn]
        odds = self._odds(turn, led, best, winner)
        unbeaten = self._from(turn + 1, led, best, winner)
        # Under a higher card, one smears to one's own side. In a betl, high cards always go first.
        smears = self._memory.trumps is None or (unbeaten.won > 0.5) == (self._allies[seat] > 0.5)
        won = gain = 0.0
        left = 1.0
        for card, beats in self._preferences(led, best, smears):
            if chance := left * odds[card]:
                then = self._from(turn + 1, led, card, seat) if beats else unbeaten
                won += chance * then.won
                gain += chance * (then.gain + self._fallout(seat, card, then.won))
                left -= chance
        gain += left * (unbeaten.gain + self._fallout(seat, None, unbeaten.won))
        return TrickForecast(won + left * unbeaten.won, gain)

    def _odds(self, turn: int, led: Suit, best: Card, winner: Seat) -> Odds:
        """A higher card that the earlier players did not have is the likelier to be here."""
        memory = self._memory
        odds = memory.odds[memory.yet_to_play[turn]]
        if turn == 0:
            return odds
        cashes = memory.trumps not in (None, led)
        earlier = [memory.odds[s] for s in memory.yet_to_play[:turn] if cashes or s != winner]
        odds = {**odds, best: 0.0}
        for card in memory.above(best) if best.suit is led else ():
            if odds[card]:
                odds[card] /= max(odds[card], 1 - sum(other[card] for other in earlier))
        return odds

    def _preferences(self, led: Suit, best: Card, smears: bool) -> list[tuple[Card, bool]]:
        """A player plays the first of these that they hold. Each comes with whether it beats."""
        memory = self._memory
        trumps = memory.trumps
        order: list[tuple[Card, bool]] = []
        for suit in (led,) if trumps in (None, led) else (led, trumps):
            cards = memory.unseen[suit]
            higher = memory.above(best) if suit is best.suit else cards if suit is trumps else []
            lower = cards[: len(cards) - len(higher)]
            cashes = trumps is not None and suit is not trumps
            order += [(card, True) for card in (reversed(higher) if cashes else higher)]
            order += [(card, False) for card in (reversed(lower) if smears else lower)]
        return order
