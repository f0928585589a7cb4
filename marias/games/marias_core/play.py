"""Playing the cards out, trick by trick, and keeping the tally."""

import copy
import functools

from marias.games import Answer, Card, Result, Rule, Seat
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

# These recur in every deal, so all tables share them.
_put = functools.cache(Put)
_card_played = functools.cache(events.CardPlayed)
_trick_taken = functools.cache(events.TrickTaken)
_TRICK_BEGUN, _TRICK_ENDED = events.TrickBegun(), events.TrickEnded()


class Play:
    def __init__(self, deal: MariasDeal, contract: Contract) -> None:
        self._deal = deal
        self._contract = contract
        self._seats: tuple[Seat, ...] = ()
        self._duties = Duties(contract.trumps, (), deal.rules.marriage_card == "svrsek")
        self.tally = deal.tally

    def run(self, leader: Seat) -> Script[Result]:
        """Play the cards out, if enough is at stake, and settle the bill."""
        deal, contract = self._deal, self._contract
        if not is_played(contract, deal.rules):
            deal.tell(events.NotPlayed())
            return deal.settle(contract, unplayed_bill(contract, deal.rules))
        deal.contract = contract
        while deal.hands[leader] and not self.is_decided():
            deal.tell(_TRICK_BEGUN)
            self._seats = deal.starting_with(leader)
            for seat in self._seats:
                legal = self._duties_of(seat).legal(deal.hands[seat], deal.trick)
                answer = yield from deal.ask(seat, "put", map(_put, legal), self._objection)
                self.put(seat, answer.card)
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

    def _duties_of(self, seat: Seat) -> Duties:
        contract = self._contract
        if contract.seven is None and contract.helper is None:
            return self._duties
        held_back = contract.held_back(seat, len(self._deal.hands[seat]))
        return self._duties._replace(held_back=held_back)

    def _objection(self, answer: Answer) -> Rule | None:
        if not isinstance(answer, Put):
            return None
        deal = self._deal
        seat = self._seats[len(deal.trick)]
        return self._duties_of(seat).objection(answer.card, deal.hands[seat], deal.trick)

    def put(self, seat: Seat, card: Card) -> None:
        deal, trumps = self._deal, self._contract.trumps
        deal.hands[seat].remove(card)
        deal.trick.append(card)
        deal.tell(_card_played(seat, card))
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
        deal.tell(_trick_taken(trick.winner, points))
        deal.tell(_TRICK_ENDED)
        return trick.winner

    def _trick_of(self, cards: list[Card]) -> Trick:
        winner = self._seats[cards.index(winning_card(cards, self._contract.trumps))]
        return Trick(self._seats, tuple(cards), winner)

    def _last_seven(self, trick: Trick) -> LastSeven | None:
        for seat, card in zip(trick.seats, trick.cards, strict=True):
            if card == self._contract.trump_seven:
                return LastSeven(self._contract.side(seat), won=seat == trick.winner)
        return None
