"""Which cards may be played to a trick, and which duty forbids each of the others."""

import functools
from collections.abc import Collection, Sequence
from typing import NamedTuple

from marias.games import PACK, Card, Rank, Rule, Suit
from marias.games.marias_core.tricks import spouse, strengths, winning_card
from marias.games.refusal import NOT_IN_HAND

FOLLOW_SUIT = Rule("followSuit", "you must follow suit", about_card=True)
PLAY_TRUMP = Rule("playTrump", "without the suit led you must play a trump", about_card=True)
BEAT = Rule("beat", "you must beat the winning card if you can", about_card=True)
KEEP_SEVEN = Rule(
    "keepSeven", "an announced seven stays in hand while another card is legal", about_card=True
)
SVRSEK_FIRST = Rule("svrsekFirst", "a marriage is announced with the svršek", about_card=True)

_CARDS_OF = {suit: frozenset(c for c in PACK if c.suit is suit) for suit in (*Suit, None)}


class Duties(NamedTuple):
    trumps: Suit | None
    held_back: Collection[Card] = ()
    """Announced sevens, which are played only when nothing else is legal."""
    svrsek_first: bool = False

    def legal(self, hand: Sequence[Card], trick: Sequence[Card]) -> Sequence[Card]:
        return self._narrowing(hand, trick)[-1][1]

    def objection(self, card: Card, hand: Sequence[Card], trick: Sequence[Card]) -> Rule | None:
        broken = (rule for rule, cards in self._narrowing(hand, trick) if card not in cards)
        return next(broken, None)

    def _narrowing(
        self, hand: Sequence[Card], trick: Sequence[Card]
    ) -> list[tuple[Rule, Sequence[Card]]]:
        """Each duty that can be met, with the cards that meet it and all duties before it."""
        trumps, held_back, svrsek_first = self
        cards = hand
        duties = [(NOT_IN_HAND, cards)]
        if trick:
            if following := _among(hand, _CARDS_OF[trick[0].suit]):
                duties.append((FOLLOW_SUIT, cards := following))
            elif trumping := _among(hand, _CARDS_OF[trumps]):
                duties.append((PLAY_TRUMP, cards := trumping))
            if higher := _among(cards, _cards_above(winning_card(trick, trumps), trumps)):
                duties.append((BEAT, cards := higher))
        if held_back and (free := [card for card in cards if card not in held_back]):
            duties.append((KEEP_SEVEN, cards := free))
        if svrsek_first and trumps is not None:
            kings = {spouse(card) for card in hand if card.rank is Rank.SVRSEK}
            duties.append((SVRSEK_FIRST, [card for card in cards if card not in kings]))
        return duties


def _among(cards: Sequence[Card], wanted: frozenset[Card]) -> list[Card]:
    return [*filter(wanted.__contains__, cards)]


@functools.cache
def _cards_above(best: Card, trumps: Suit | None) -> frozenset[Card]:
    strength = strengths(trumps)
    return frozenset(card for card in _CARDS_OF[best.suit] if strength[card] > strength[best])
