"""What one seat knows of a deal of Mariáš."""

from marias.games import Card, Event, Seat, Suit, View
from marias.games.marias_core import events
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.tricks import Trick


class MariasView(View):
    def __init__(self, rules: MariasRules, seat: Seat | None) -> None:
        super().__init__(seat)
        self.rules = rules
        self.order: tuple[Seat, ...] = ()
        self.leader: Seat | None = None
        self.trumps: Suit | None = None
        self.picked: Card | None = None
        """The trump card, if this seat picked it."""
        self.shown: dict[Card, Seat] = {}
        self.discarded: tuple[Card, ...] = ()
        """This seat's own discard. After a takeover those cards may be in play again."""
        self.contract: Contract | None = None
        self.fleks: list[events.Doubled] = []
        self.seven_holder: Seat | None = None
        """Who announced a sedma."""
        self.trick: dict[Seat, Card] | None = None
        """The open trick in the order played, and `None` outside trick play."""
        self.tricks: list[Trick] = []
        self.bidding: list[Event] = []
        """All that this seat heard before the first trick, in order."""
        self.trick_points: dict[Seat, int] = {}
        self.marriages: list[events.MarriageAnnounced] = []
        self.played_out = True
        self.totals: events.Totals | None = None
        self.bill: list[events.Billed] = []
        self.outcome: events.Outcome | None = None

    def see(self, event: Event) -> None:
        super().see(event)
        if self.trick is None and not self.tricks:
            self.bidding.append(event)
        self._see_dealing(event)
        self._see_bidding(event)
        self._see_play(event)
        self._see_ending(event)

    def info(self, topic: str) -> Event | None:
        if topic == "stych" and self.trick is not None:
            return events.TrickInfo(tuple(self.trick.values()))
        if topic == "trumf" and self.trumps is not None:
            return events.TrumpsInfo(self.trumps)
        if topic == "leader" and self.leader is not None:
            return events.LeaderIs(self.leader)
        return None

    def _see_dealing(self, event: Event) -> None:
        match event:
            case events.PlayersAre(seats):
                self.order = seats
                self.trick_points = dict.fromkeys(seats, 0)
            case events.LeaderIs(seat):
                self.leader = seat
            case events.YouPicked(card):
                self.picked, self.trumps = card, card.suit
            case events.TalonTaken(cards):
                self.hand.extend(cards)
            case events.YouDiscarded(cards):
                self.discarded = cards
                self.hand = [card for card in self.hand if card not in cards]
            case events.TrumpsAre(suit):
                self.trumps = suit
            case events.CardShown(seat, card):
                self.shown[card] = seat

    def _see_bidding(self, event: Event) -> None:
        match event:
            case events.GameNamed(seat, game):
                if self.contract is None:
                    self.contract = Contract.trump_game(seat, self.trumps, game)
                else:
                    self.contract.add_part(game, self.contract.side(seat))
                if game.has_sedma:
                    self.seven_holder = seat
            case events.HigherGameNamed(seat, higher_game):
                self.contract = Contract.higher_game(seat, higher_game)
                self.picked = self.trumps = None
            case events.Doubled(_, flek) if self.contract is not None:
                self.contract.double(flek)
                self.fleks.append(event)

    def _see_play(self, event: Event) -> None:
        match event:
            case events.TrickBegun():
                self.trick = {}
            case events.CardPlayed(seat, card) if self.trick is not None:
                self.trick[seat] = card
                if card in self.hand:
                    self.hand.remove(card)
            case events.MarriageAnnounced():
                self.marriages.append(event)
            case events.TrickTaken(seat, points) if self.trick:
                self.tricks.append(Trick(tuple(self.trick), tuple(self.trick.values()), seat))
                self.trick_points[seat] = self.trick_points.get(seat, 0) + points
                self.trick = None

    def _see_ending(self, event: Event) -> None:
        match event:
            case events.NotPlayed() | events.Forfeited():
                self.played_out = False
            case events.Totals():
                self.totals = event
            case events.Billed():
                self.bill.append(event)
            case events.Ended(outcome):
                self.outcome = outcome
