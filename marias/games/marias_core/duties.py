"""Which cards may be played to a trick, and which duty forbids each of the others."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from marias.games import Card, Rank, Rule, Suit
from marias.games.marias_core.tricks import spouse, strengths, winning_card
from marias.games.refusal import NOT_IN_HAND

FOLLOW_SUIT = Rule("followSuit", "you must follow suit", about_card=True)
PLAY_TRUMP = Rule("playTrump", "without the suit led you must play a trump", about_card=True)
BEAT = Rule("beat", "you must beat the winning card if you can", about_card=True)
KEEP_SEVEN = Rule(
    "keepSeven", "an announced seven stays in hand while another card is legal", about_card=True
)
SVRSEK_FIRST = Rule("svrsekFirst", "a marriage is announced with the svršek", about_card=True)


class Duties(NamedTuple):
    trumps: Suit | None
    held_back: Collection[Card] = ()
    """Announced sevens, which are played only when nothing else is legal."""
    svrsek_first: bool = False

    def legal(self, hand: Sequence[Card], trick: Sequence[Card]) -> Sequence[Card]:
        *_, (_, cards) = self._narrowing(hand, trick)
        return cards

    def objection(self, card: Card, hand: Sequence[Card], trick: Sequence[Card]) -> Rule | None:
        broken = (rule for rule, cards in self._narrowing(hand, trick) if card not in cards)
        return next(broken, None)

    def _narrowing(
        self, hand: Sequence[Card], trick: Sequence[Card]
    ) -> Iterator[tuple[Rule, Sequence[Card]]]:
        """Each duty that can be met, with the cards that meet it and all duties before it."""
        cards = hand
        yield NOT_IN_HAND, cards
        if trick:
            led = trick[0].suit
            if following := [card for card in hand if card.suit is led]:
                yield FOLLOW_SUIT, (cards := following)
            elif trumping := [card for card in hand if card.suit is self.trumps]:
                yield PLAY_TRUMP, (cards := trumping)
            best, strength = winning_card(trick, self.trumps), strengths(self.trumps)
            if higher := [c for c in cards if c.suit is best.suit and strength[c] > strength[best]]:
                yield BEAT, (cards := higher)
        if self.held_back and (free := [card for card in cards if card not in self.held_back]):
            yield KEEP_SEVEN, (cards := free)
        if self.svrsek_first and self.trumps is not None:
            yield (
                SVRSEK_FIRST,
                [c for c in cards if c.rank is not Rank.KRAL or spouse(c) not in hand],
            )
