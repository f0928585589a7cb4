"""What the rules of every variant let a seat conclude about unseen cards, during trick play.

Only a declarer asks in a betl or a durch, so what others know of a talon taken over is left out.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from marias.games import PACK, Card, Rank, Seat, Suit
from marias.games.marias_core import events
from marias.games.marias_core.contract import Contract, Flek
from marias.games.marias_core.early_end.masks import ALL, MASKS, SUIT_OF
from marias.games.marias_core.early_end.unseen import Place, Unseen
from marias.games.marias_core.tricks import SHARP_RANKS, spouse
from marias.games.marias_core.view import MariasView

Clues = Callable[[Any, Contract, Unseen], Iterable[Unseen]]
"""Adds what a variant's own rules tell its view. "This or that" gives a case for each."""

MARRIAGES = {suit: (Card(suit, Rank.KRAL), Card(suit, Rank.SVRSEK)) for suit in Suit}
_SHARP_CARDS = tuple(card for card in PACK if card.rank in SHARP_RANKS)


def unseen_by(view: MariasView, contract: Contract, clues: Clues) -> list[Unseen]:
    """The cards lie as in one of these cases, of which there are at most four."""
    masks = MASKS[contract.trumps]
    played, lacking = _read_tricks(view, contract)
    own_talon = view.discarded if view.seat == contract.declarer else ()
    cards = ALL & ~sum(played.values(), masks.of(view.hand) | masks.of(own_talon))
    dealt = len(PACK) // len(view.order)
    places: list[Place] = [
        (seat, dealt - played[seat].bit_count(), cards & ~lacking[seat])
        for seat in view.order
        if seat != view.seat
    ]
    if talon := len(PACK) % len(view.order) - len(own_talon):
        kept = masks.of((*_SHARP_CARDS, *contract.announced_sevens))
        places.append((None, talon, cards & ~kept))
    unseen = Unseen(tuple(places))
    for card, seat in view.shown.items():
        unseen = unseen.given(seat, holds=masks.bit[card])
    for marriage in view.marriages:
        unseen = unseen.given(marriage.seat, holds=masks.of(MARRIAGES[marriage.suit]))
    return [case for case in clues(view, contract, unseen) if case.is_possible()]


def with_sevens(view: MariasView, contract: Contract, unseen: Unseen) -> Unseen:
    """Whoever announced sevens was holding them."""
    if view.seven_holder is None:
        return unseen
    return unseen.given(view.seven_holder, MASKS[contract.trumps].of(contract.announced_sevens))


def with_passes(
    view: MariasView, contract: Contract, unseen: Unseen, declarers: Collection[Seat]
) -> Unseen:
    """With `must_flek`, a defender who let a plain hra pass has no trump král or svršek."""
    if not view.rules.must_flek or contract.trumps is None:
        return unseen
    marriage = MASKS[contract.trumps].of(MARRIAGES[contract.trumps])
    for event in view.bidding:
        match event:
            case events.GameNamed(_, game) if game.has_sto:
                break
            case events.Doubled(_, Flek.HRA | Flek.BOTH):
                break
            case events.Doubled(seat, _) if seat not in declarers:
                unseen = unseen.given(seat, lacks=marriage)
    return unseen


def _read_tricks(view: MariasView, contract: Contract) -> tuple[dict[Seat, int], dict[Seat, int]]:
    """What each seat has played, and what it would have had to play or announce if it held it."""
    masks, married = MASKS[contract.trumps], {marriage.suit for marriage in view.marriages}
    played, lacking = dict.fromkeys(view.order, 0), dict.fromkeys(view.order, 0)
    tricks = [zip(trick.seats, trick.cards, strict=True) for trick in view.tricks]
    for number, trick in enumerate([*tricks, (view.trick or {}).items()]):
        tricks_left, led, best = len(PACK) // len(view.order) - number, 0, 0
        for seat, card in trick:
            bit = masks.bit[card]
            played[seat] |= bit
            if led:
                lacking[seat] |= masks.ruled_out(bit, led, best)
            if not led or masks.beats(bit, best):
                led, best = led or SUIT_OF[bit], bit
            if masks.trumps and card.suit not in married and (other := spouse(card)):
                lacking[seat] |= masks.bit[other]
            if seat == view.seven_holder and card in contract.held_back(seat, tricks_left):
                lacking[seat] |= SUIT_OF[bit]
    return played, lacking
