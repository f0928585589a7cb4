"""The lines with which a seat takes every remaining trick, wherever the unseen cards lie.

No search is needed. Once on lead, it is never wrong to draw trumps and then to lead each suit from
the top. Against that line one other hand is enough: it beats the n-th card of a suit if it holds n
cards of that suit with a higher one among them, and it ruffs if it has more trumps than the line.
So the question is only whether some hand can hold such a *guard*.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from marias.games import Card, Rank, Seat
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.duties import Duties
from marias.games.marias_core.early_end.masks import ABOVE, MASKS, SUIT_OF, SUITS, singly
from marias.games.marias_core.early_end.unseen import Unseen
from marias.games.marias_core.tricks import spouse, winning_card
from marias.games.marias_core.view import MariasView


def duties_of(view: MariasView, contract: Contract, seat: Seat, cards_left: int) -> Duties:
    held_back = contract.held_back(seat, cards_left)
    return Duties(contract.trumps, held_back, view.rules.marriage_card == "svrsek")


class AllTricks:
    """For the view of a seat whose turn it is to play."""

    def __init__(self, view: MariasView, contract: Contract, cases: Sequence[Unseen]) -> None:
        assert view.seat is not None
        self._view, self._contract, self._seat = view, contract, view.seat
        self._masks = MASKS[contract.trumps]
        self._trick = view.trick or {}
        self._cases = cases

    def lines(self) -> Iterator[list[Card]]:
        """The safe orders of the hand that can differ in what they pay."""
        hand = sorted(self._view.hand, key=self._lead_order)
        for opening in self._openings(hand):
            leads = [card for card in hand if card not in opening]
            if self._is_safe(opening, leads, trump_last=False):
                yield [*opening, *leads]
                if self._may_catch_seven(leads) and self._is_safe(opening, leads, trump_last=True):
                    yield [*opening, *leads[1:], leads[0]]

    def _lead_order(self, card: Card) -> tuple[int, bool, int]:
        """Sevens that score come last, and a svršek comes before its král."""
        contract, other = self._contract, spouse(card)
        last = 2 if card == contract.trump_seven else card == (contract.helper, Rank.SEVEN)
        ranked = other if other is not None and other in self._view.hand else card
        return last, card.suit is not contract.trumps, -self._masks.bit[ranked]

    def _openings(self, hand: Sequence[Card]) -> list[list[Card]]:
        """Each card that takes over the open trick, or no card for a seat on lead."""
        trick, trumps = list(self._trick.values()), self._contract.trumps
        if not trick:
            return [[]]
        legal = duties_of(self._view, self._contract, self._seat, len(hand)).legal(hand, trick)
        return [[card] for card in legal if winning_card([*trick, card], trumps) == card]

    def _may_catch_seven(self, leads: Sequence[Card]) -> bool:
        """A lone trump led last can kill a quiet seven. Under two, the seven would fall early."""
        trumps = [card for card in leads if card.suit is self._contract.trumps]
        return len(trumps) == 1 and len(leads) > 1 and trumps[0] != self._contract.trump_seven

    def _is_safe(self, opening: Sequence[Card], leads: Sequence[Card], trump_last: bool) -> bool:
        own = self._masks.of(leads)
        for unseen in self._cases:
            for seat in self._view.order:
                if seat == self._seat:
                    continue
                allowed = unseen.open_to(seat)
                guards = (self._ruffs if trump_last else self._guards)(own, allowed)
                if opening and seat not in self._trick:
                    breaks = self._breaks_after(opening[0], unseen, seat, guards)
                else:
                    breaks = any(unseen.given(seat, guard).is_possible() for guard in guards)
                if breaks:
                    return False
        return True

    def _guards(self, own: int, allowed: int) -> Iterator[int]:
        """The smallest sets among `allowed` that take a trick from the cards `own`."""
        for suit in SUITS.values():
            theirs = singly(allowed & suit)
            for count, lead in enumerate(reversed(singly(own & suit)), 1):
                if allowed & ABOVE[lead]:
                    yield from (g for g in map(sum, combinations(theirs, count)) if g & ABOVE[lead])
            if suit == self._masks.trumps:
                yield from map(sum, combinations(theirs, (own & suit).bit_count() + 1))

    def _ruffs(self, own: int, allowed: int) -> Iterator[int]:
        """A trump with too many cards of one suit, and so with too few of another."""
        trumps = self._masks.trumps
        for suit in SUITS.values():
            if suit != trumps:
                for cards in combinations(singly(allowed & suit), (own & suit).bit_count() + 1):
                    yield from (sum(cards, trump) for trump in singly(allowed & trumps))

    def _breaks_after(
        self, opening: Card, unseen: Unseen, seat: Seat, guards: Iterator[int]
    ) -> bool:
        """Whether a seat yet to play can take the open trick, or play to it and keep a guard."""
        masks, best = self._masks, self._masks.bit[opening]
        led = SUITS[next(iter(self._trick.values())).suit]
        held_back = 0
        if seat == self._view.seven_holder:
            held_back = masks.of(self._contract.held_back(seat, len(self._view.hand)))
        replies = {}
        for card in singly(unseen.open_to(seat)):
            lacks = masks.ruled_out(card, led, best)
            if card & held_back:
                # An announced seven is never thrown away, and follows or ruffs only when alone.
                lacks |= SUIT_OF[card] ^ card if card & (led | masks.trumps) else card
            if (played := unseen.given(seat, card, lacks)).is_possible():
                if masks.beats(card, best):
                    return True
                replies[card] = played
        return any(
            not card & guard and played.given(seat, guard).is_possible()
            for guard in guards
            if unseen.given(seat, guard).is_possible()
            for card, played in replies.items()
        )
