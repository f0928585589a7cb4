"""Playing the cards out, trick by trick, and keeping the tally."""

import copy

from marias.games import PACK, Answer, Card, Result, Rule, Seat
from marias.games.marias_core import events
from marias.games.marias_core.answers import Put
from marias.games.marias_core.bill import LastSeven, Tally, is_played, played_bill, unplayed_bill
from marias.games.marias_core.contract import Contract, Part, Side
from marias.games.marias_core.deal import MariasDeal
from marias.games.marias_core.duties import Duties
from marias.games.marias_core.script import Script
from marias.games.marias_core.tricks import (
    ALL_TRICK_POINTS,
    LAST_TRICK_POINTS,
    Trick,
    card_points,
    marriage_points,
    marriages_in,
    spouse,
    winning_card,
)

_PUTS = {card: Put(card) for card in PACK}


class Play:
    def __init__(self, deal: MariasDeal, contract: Contract) -> None:
        self._deal = deal
        self._contract = contract
        self._seats: tuple[Seat, ...] = ()
        self.tally = Tally()

    def run(self, leader: Seat) -> Script[Result]:
        """Play the cards out, if enough is at stake, and settle the bill."""
        deal, contract = self._deal, self._contract
        if not is_played(contract, deal.rules):
            deal.tell(events.NotPlayed())
            return deal.settle(contract, unplayed_bill(contract, deal.rules))
        while deal.hands[leader] and not self.is_decided():
            deal.tell(events.TrickBegun())
            self._seats = deal.starting_with(leader)
            for seat in self._seats:
                self.put(seat, (yield from self._ask(seat)).card)
            leader = self._close_trick()
        if contract.trumps is not None and not deal.hands[leader]:
            sides = self.tally.sides
            deal.tell(events.Totals(sides[Side.DECLARER].total, sides[Side.DEFENCE].total))
        return self.settle()

    def settle(self) -> Result:
        bill = played_bill(self._contract, self.tally, self._deal.rules)
        return self._deal.settle(self._contract, bill)

    def conceded_by(self, loser: Side) -> Tally:
        """The tally if `loser` scores nothing more, and the other side all that is left."""
        deal, contract = self._deal, self._contract
        tally = copy.deepcopy(self.tally)
        winner = tally.sides[loser.other]
        winner.trick_points = ALL_TRICK_POINTS - tally.sides[loser].trick_points
        for seat, hand in deal.hands.items():
            if contract.side(seat) is not loser:
                winner.marriages += [
                    marriage_points(s, contract.trumps) for s in marriages_in(hand)
                ]
        unplayed = [card for seat in self._seats for card in deal.hands[seat]]
        if unplayed and len(deal.trick) + len(unplayed) == len(self._seats):
            # The last trick leaves no choice, so a quiet seven in it is as good as played.
            tally.last_seven = self._last_seven(self._trick_of(deal.trick + unplayed))
        return tally

    def is_decided(self) -> bool:
        """Whether the cards still in hand can change nothing."""
        part, sides = self._contract.main.part, self.tally.sides
        if part is Part.BETL:
            return sides[Side.DECLARER].tricks > 0
        return part is Part.DURCH and sides[Side.DEFENCE].tricks > 0

    def _ask(self, seat: Seat) -> Script[Put]:
        hand, trick = self._deal.hands[seat], self._deal.trick
        held_back = self._contract.held_back(seat, len(hand))
        svrsek_first = self._deal.rules.marriage_card == "svrsek"
        duties = Duties(self._contract.trumps, held_back, svrsek_first)

        def objection(answer: Answer) -> Rule | None:
            return duties.objection(answer.card, hand, trick) if isinstance(answer, Put) else None

        legal = [_PUTS[card] for card in duties.legal(hand, trick)]
        return self._deal.ask(seat, "put", legal, objection)

    def put(self, seat: Seat, card: Card) -> None:
        deal, trumps = self._deal, self._contract.trumps
        deal.hands[seat].remove(card)
        deal.trick.append(card)
        deal.tell(events.CardPlayed(seat, card))
        if trumps is not None and spouse(card) in deal.hands[seat]:
            points = marriage_points(card.suit, trumps)
            self.tally.sides[self._contract.side(seat)].marriages.append(points)
            deal.tell(events.MarriageAnnounced(seat, card.suit, points))

    def _close_trick(self) -> Seat:
        deal = self._deal
        trick = self._trick_of(deal.trick)
        deal.tricks.append(trick)
        deal.trick = []
        points = 0
        if self._contract.trumps is not None:
            points = card_points(trick.cards)
            if not deal.hands[trick.winner]:
                points += LAST_TRICK_POINTS
                self.tally.last_seven = self._last_seven(trick)
        takings = self.tally.sides[self._contract.side(trick.winner)]
        takings.tricks += 1
        takings.trick_points += points
        deal.tell(events.TrickTaken(trick.winner, points))
        deal.tell(events.TrickEnded())
        return trick.winner

    def _trick_of(self, cards: list[Card]) -> Trick:
        winner = self._seats[cards.index(winning_card(cards, self._contract.trumps))]
        return Trick(self._seats, tuple(cards), winner)

    def _last_seven(self, trick: Trick) -> LastSeven | None:
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            if card == self._contract.trump_seven:
                return LastSeven(self._contract.side(seat), won=seat == trick.winner)
        return None
