"""Where the unseen cards may be, judging by all that one seat has seen and heard."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from math import prod

from marias.games import PACK, Card, Rank, Seat, Suit
from marias.games.marias_core.contract import Flek, Part
from marias.games.marias_core.tricks import SHARP_RANKS, spouse, strengths, winning_card
from marias.games.marias_core.view import MariasView

Odds = dict[Card, float]
Allies = Mapping[Seat, float]
"""For every seat, the asking one included, the chance that it is on the asking seat's side."""

_FITTING_ROUNDS = 3
_DECLARERS_TRUMP_BIAS = 1.6
_DISCARDED_TRUMP_BIAS = 0.05
_BIAS_PER_RANK = {Part.BETL: 0.62, Part.DURCH: 1.4}
"""How much likelier the declarer is to hold a card than the one below it."""


class Memory:
    """The position at a seat's turn to play. `odds[seat][card]` is the chance that it is there."""

    def __init__(self, view: MariasView) -> None:
        assert view.seat is not None
        assert view.contract is not None
        self.view, self.contract, self.seat = view, view.contract, view.seat
        self.trumps = self.contract.trumps
        self.strength = strengths(self.trumps)
        self.trick = view.trick or {}
        at = view.order.index(self.seat)
        self.others = view.order[at + 1 :] + view.order[:at]
        self.yet_to_play = [seat for seat in self.others if seat not in self.trick]
        seen = {*view.hand, *self.trick.values()}.union(*(trick.cards for trick in view.tricks))
        if self.seat == self.contract.declarer:
            seen.update(view.discarded)
        self.held = self._by_suit(view.hand)
        self.unseen = self._by_suit(card for card in PACK if card not in seen)
        self.odds = self._fitted_odds([card for cards in self.unseen.values() for card in cards])

    def allies(self) -> Allies:
        side = self.contract.side
        return {seat: float(side(seat) is side(self.seat)) for seat in self.view.order}

    def above(self, card: Card) -> list[Card]:
        """The unseen cards of its suit that beat `card`."""
        return [c for c in self.unseen[card.suit] if self.strength[c] > self.strength[card]]

    def lacks(self, seat: Seat, cards: Iterable[Card]) -> float:
        """The chance that `seat` has none of these unseen cards."""
        odds = self.odds[seat]
        return prod(1 - odds[card] for card in cards)

    def length(self, seat: Seat, suit: Suit) -> float:
        """How many cards of the suit `seat` is expected to hold."""
        return sum(map(self.odds[seat].__getitem__, self.unseen[suit]))

    def _by_suit(self, cards: Iterable[Card]) -> dict[Suit, list[Card]]:
        """Each suit from its lowest card up."""
        suits: dict[Suit, list[Card]] = {suit: [] for suit in Suit}
        for card in sorted(cards, key=self.strength.__getitem__):
            suits[card.suit].append(card)
        return suits

    def _fitted_odds(self, unseen: list[Card]) -> dict[Seat, Odds]:
        """Scale the weights until every card is somewhere, and every hand has its size."""
        sizes = [len(self.view.hand) - (seat in self.trick) for seat in self.others]
        sizes.append(len(unseen) - sum(sizes))
        holders = dict(self._known_holders())
        weights = [self._weights(seat, unseen, holders) for seat in self.others]
        weights.append({c: 0.0 if c in holders else self._talon_bias(c) for c in unseen})
        rows = [list(row.values()) for row in weights]
        for _ in range(_FITTING_ROUNDS if unseen else 0):
            rows = [_scaled(row, size) for row, size in zip(rows, sizes, strict=True)]
            totals = [sum(column) or 1.0 for column in zip(*rows, strict=True)]
            rows = [[w / total for w, total in zip(row, totals, strict=True)] for row in rows]
        return {
            seat: dict(zip(unseen, row, strict=True))
            for seat, row in zip(self.others, rows, strict=False)
        }

    def _known_holders(self) -> Iterator[tuple[Card, Seat]]:
        view = self.view
        yield from view.shown.items()
        if view.seven_holder is not None:
            yield from ((seven, view.seven_holder) for seven in self.contract.announced_sevens)
        for marriage in view.marriages:
            for card in self.unseen[marriage.suit]:
                if spouse(card):
                    yield card, marriage.seat

    def _weights(self, seat: Seat, unseen: list[Card], holders: Mapping[Card, Seat]) -> Odds:
        denied = set(self._denied(seat))
        declares = seat == self.contract.declarer
        if not declares:
            denied.update(self.view.discarded)
            denied.update(self._denied_by_passing(seat))
        denied.update(card for card, holder in holders.items() if holder != seat)
        return {
            card: 0.0 if card in denied else self._declarers_bias(card) if declares else 1.0
            for card in unseen
        }

    def _denied_by_passing(self, seat: Seat) -> list[Card]:
        """The cards with which a defender would have had to double the hra."""
        view, contract = self.view, self.contract
        if not view.rules.must_flek or contract.main.part is not Part.HRA or self.trumps is None:
            return []
        unraised = takewhile(lambda said: said.flek in (Flek.NO, Flek.SEDMA), view.fleks)
        if self._surely_defends(seat) and any(said.seat == seat for said in unraised):
            return [Card(self.trumps, rank) for rank in (Rank.KRAL, Rank.SVRSEK)]
        return []

    def _surely_defends(self, seat: Seat) -> bool:
        return seat != self.contract.declarer

    def _denied(self, seat: Seat) -> Iterator[Card]:
        """The cards that `seat` would have had to play, or to announce, if it had them."""
        married = [marriage.suit for marriage in self.view.marriages]
        for seats, cards in self._tricks():
            if seat not in seats:
                continue
            position = seats.index(seat)
            card, led = cards[position], cards[0].suit
            if self.trumps is not None and card.suit not in married and (other := spouse(card)):
                yield other
            if card.suit is not led:
                yield from self.unseen[led]
                if self.trumps is not None and card.suit is not self.trumps:
                    yield from self.unseen[self.trumps]
            best = winning_card(cards[: position + 1], self.trumps)
            if best is not card and best.suit is card.suit:
                yield from self.above(best)

    def _tricks(self) -> Iterator[tuple[tuple[Seat, ...], tuple[Card, ...]]]:
        for trick in self.view.tricks:
            yield trick.seats, trick.cards
        yield tuple(self.trick), tuple(self.trick.values())

    def _declarers_bias(self, card: Card) -> float:
        if self.trumps is None:
            return _BIAS_PER_RANK[self.contract.main.part] ** self.strength[card]
        return _DECLARERS_TRUMP_BIAS if card.suit in (self.trumps, self.contract.helper) else 1.0

    def _talon_bias(self, card: Card) -> float:
        if self.trumps is None:
            return 1 / self._declarers_bias(card)
        if card.rank in SHARP_RANKS:
            return 0.0
        return _DISCARDED_TRUMP_BIAS if card.suit is self.trumps else 1.0


def _scaled(weights: list[float], total: float) -> list[float]:
    factor = total / (sum(weights) or 1.0)
    return [weight * factor for weight in weights]
