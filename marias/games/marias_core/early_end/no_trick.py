"""Whether the declarer of a betl can stay clear of every trick, wherever the unseen cards lie.

It is a search in which a defender may play any card that some lie of the cards allows, and is held
to that choice from then on. So the declarer's answers rest on nothing but the cards played.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from marias.games import Card, Seat
from marias.games.marias_core.contract import Contract
from marias.games.marias_core.early_end.masks import ABOVE, MASKS, SUIT_OF, SUITS, singly
from marias.games.marias_core.early_end.unseen import Unseen
from marias.games.marias_core.view import MariasView

MOST_CARDS_TRIED = 1000
"""A search that has tried so many cards stops, and the hand counts as not yet safe."""

_MASKS = MASKS[None]
_CARDS = {bit: card for card, bit in _MASKS.bit.items()}


class SearchTooLong(Exception):
    pass


class BetlPosition(NamedTuple):
    hand: int
    unseen: Unseen
    turn: Seat
    played: int = 0
    """How many cards the open trick has."""
    best: int = 0
    winner: Seat | None = None


class NoTrick:
    """For the view of a declarer whose turn it is to play."""

    def __init__(
        self, view: MariasView, contract: Contract, unseen: Unseen, most_tried: float = inf
    ) -> None:
        self._declarer = contract.declarer
        self._next = dict(zip(view.order, (*view.order[1:], view.order[0]), strict=True))
        self._tries_left = most_tried
        self._known: dict[BetlPosition, bool] = {}
        trick, best, winner = view.trick or {}, 0, None
        for seat, card in trick.items():
            if not best or _MASKS.bit[card] & ABOVE[best]:
                best, winner = _MASKS.bit[card], seat
        hand = _MASKS.of(view.hand)
        self._position = BetlPosition(hand, unseen, self._declarer, len(trick), best, winner)

    def play(self, card: Card) -> None:
        self._position = self._after(self._position, _MASKS.bit[card])

    def is_safe(self) -> bool:
        """Raises `SearchTooLong`."""
        return self._is_safe(self._position)

    def safe_card(self) -> Card:
        """The declarer's card, in a position that is safe."""
        cards = _own_cards(self._position)
        return _CARDS[next(c for c in cards if self._is_safe(self._after(self._position, c)))]

    def _is_safe(self, position: BetlPosition) -> bool:
        if position not in self._known:
            self._known[position] = self._searched(position)
        return self._known[position]

    def _searched(self, position: BetlPosition) -> bool:
        hand, unseen, turn, played, best, winner = position
        if winner == self._declarer and (not played or self._may_duck(unseen, turn, played, best)):
            return False
        holes = _holes(hand, unseen)
        # Without a winner, this is the first trick and the declarer has yet to lead.
        if not holes and winner is not None and not self._must_beat(position):
            return True
        if turn == self._declarer:
            return any(self._is_safe(self._after(position, card)) for card in _own_cards(position))
        leads = [] if played else singly(holes & unseen.open_to(turn))
        if any(self._wins_at_once(position, lead) for lead in leads):
            return False
        return all(map(self._is_safe, self._attacks(position, holes)))

    def _must_beat(self, position: BetlPosition) -> bool:
        """Whether the declarer may yet have to play over the open trick."""
        hand, _, _, _, best, winner = position
        return bool(best and winner != self._declarer and hand & ABOVE[best])

    def _may_duck(self, unseen: Unseen, turn: Seat, played: int, card: int) -> bool:
        """Whether all who are yet to play can be without a card above this one."""
        for _ in range(played, len(self._next)):
            unseen, turn = unseen.given(turn, lacks=ABOVE[card]), self._next[turn]
        return unseen.is_possible()

    def _wins_at_once(self, position: BetlPosition, lead: int) -> bool:
        """Whether the defender on lead can hold this card, and so force a trick on the declarer."""
        hand, unseen, turn = position[:3]
        lowest = singly(hand & ABOVE[lead])[0]
        return self._may_duck(unseen.given(turn, holds=lead), self._next[turn], 1, lowest)

    def _attacks(self, position: BetlPosition, holes: int) -> Iterator[BetlPosition]:
        """A defender's moves, with those first that are most likely to beat the betl."""
        best = position.best
        if not best:
            likely = holes
        elif position.winner == self._declarer:
            likely = ABOVE[best] & ~holes
        elif position.hand & ABOVE[best]:
            likely = ~ABOVE[best] & ~(holes & ~SUIT_OF[best])
        else:
            likely = SUIT_OF[best] & ~holes
        cards = _distinct_cards(position)
        for card in (*singly(cards & likely), *singly(cards & ~likely)):
            if (after := self._after(position, card)).unseen.is_possible():
                yield after

    def _after(self, position: BetlPosition, card: int) -> BetlPosition:
        self._tries_left -= 1
        if self._tries_left < 0:
            raise SearchTooLong
        hand, unseen, turn, played, best, winner = position
        if turn == self._declarer:
            hand ^= card
        else:
            lacks = _MASKS.ruled_out(card, SUIT_OF[best], best) if best else 0
            unseen = unseen.after(turn, card, lacks)
        if not best or card & ABOVE[best]:
            best, winner = card, turn
        if played + 1 < len(self._next):
            return BetlPosition(hand, unseen, self._next[turn], played + 1, best, winner)
        assert winner is not None
        return BetlPosition(hand, unseen, winner, winner=winner)


def _holes(hand: int, unseen: Unseen) -> int:
    """The unseen cards that the declarer would have to beat."""
    below = 0
    for suit in SUITS.values():
        below |= suit & (1 << (hand & suit).bit_length()) - 1
    theirs = 0
    for _, _, cards in unseen.places:
        theirs |= cards
    return below & theirs


def _own_cards(position: BetlPosition) -> list[int]:
    """The declarer's legal cards, the highest of each suit first."""
    hand, best = position.hand, position.best
    return singly((hand & ABOVE[best] or hand & SUIT_OF[best] or hand) if best else hand)[::-1]


def _distinct_cards(position: BetlPosition) -> int:
    """What the defender in turn may play, with one card for each run of cards that act alike."""
    hand, unseen, turn, _, best, _ = position
    own, others = unseen.open_to(turn), [cards for seat, _, cards in unseen.places if seat != turn]
    shared = 0
    for cards in others:
        shared |= cards
    # The rank of a card that takes the lead decides who has to beat it.
    fixed = shared & (ABOVE[best] if best else shared)
    distinct, lower = own, 0
    for card in singly(hand | best | own | shared):
        pair = card | lower
        alike = lower & SUIT_OF[card] and pair & own & ~fixed == pair
        if alike and all(cards & pair in (0, pair) for cards in others):
            distinct ^= card
        lower = card
    return distinct
