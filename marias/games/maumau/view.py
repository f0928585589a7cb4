"""What one seat knows of a deal of Mau-Mau."""

from marias.games import Card, Event, Seat, Suit, View
from marias.games.maumau import messages
from marias.games.maumau.rules import MauMauRules


class MauMauView(View):
    def __init__(self, rules: MauMauRules, seat: Seat | None) -> None:
        super().__init__(seat)
        self.rules = rules
        self.dealer: Seat | None = None
        self.hand_sizes: dict[Seat, int] = {}
        """Of everyone in the deal, those who are out of cards too."""
        self.pile: list[Card] = []
        """The cards played since the last reshuffle, the top one last."""
        self.stock = 0
        self.wish: Suit | None = None
        self.debt = 0
        """How many cards the player on turn has to draw."""
        self.skip = False
        """Whether the player on turn is about to miss it."""
        self.direction = 1
        """1 in seat order, and -1 against it."""
        self.said_mau: set[Seat] = set()
        self.drew_on: dict[Seat, Suit] = {}
        """The suit on which a player last chose to draw, until they play it or draw a penalty."""
        self.places: dict[Seat, int] = {}
        self.counted: dict[Seat, messages.HandCounted] = {}
        self.ended: messages.Ended | None = None

    @property
    def top(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    def see(self, event: Event) -> None:
        super().see(event)
        self._see_pile(event)
        self._see_hands(event)
        self._see_players(event)

    def _see_pile(self, event: Event) -> None:
        match event:
            case messages.PileStarted(card):
                self.pile = [card]
            case messages.Played(_, card, wish):
                self.pile.append(card)
                self.wish, self.skip = wish, False
            case messages.Reshuffled():
                del self.pile[:-1]
            case messages.StockIs(size):
                self.stock = size
            case messages.DebtIs(count):
                self.debt = count
            case messages.SkipPending() | messages.Skipped():
                self.skip = isinstance(event, messages.SkipPending)
            case messages.Reversed():
                self.direction = -self.direction

    def _see_hands(self, event: Event) -> None:
        match event:
            case messages.Played(seat, card):
                self.hand_sizes[seat] -= 1
                self.said_mau.discard(seat)
                if card in self.hand:
                    self.hand.remove(card)
                if self.drew_on.get(seat) is card.suit:
                    del self.drew_on[seat]
            case messages.Drew(seat, count) if count:
                self.hand_sizes[seat] += count
                self.said_mau.discard(seat)
                self.drew_on.pop(seat, None)
                if count == 1 and not self.debt:
                    self.drew_on[seat] = self.wish or self.pile[-1].suit
            case messages.MauSaid(seat):
                self.said_mau.add(seat)
            case messages.HandCounted(seat):
                self.counted[seat] = event

    def _see_players(self, event: Event) -> None:
        match event:
            case messages.Dealt(dealer, size, seats):
                self.dealer, self.hand_sizes = dealer, dict.fromkeys(seats, size)
            case messages.PlayerJoined(seat):
                self.hand_sizes[seat] = 0
            case messages.PlayerLeft(seat):
                for known in (self.hand_sizes, self.drew_on, self.places):
                    known.pop(seat, None)
                self.said_mau.discard(seat)
                if seat == self.seat:
                    self.hand.clear()
            case messages.WentOut(seat, place):
                self.places[seat] = place
            case messages.Ended():
                self.ended = event
                self.wish, self.debt, self.skip = None, 0, False
