"""Rules of thumb for playing a card."""

from collections.abc import Sequence

from marias.games import PACK, Card, Rank, Seat
from marias.games.krizovy.view import KrizovyView
from marias.games.marias_core.answers import Put
from marias.games.marias_core.contract import Part, Side
from marias.games.marias_core.tricks import SHARP_RANKS, strengths, winning_card
from marias.games.marias_core.view import MariasView
from marias.learning.guide.tip import Tip
from marias.presenters.signs import sign
from marias.text.i18n import _


def card_tip(view: MariasView, legal: Sequence[Card]) -> Tip:
    strength = strengths(view.trumps)
    cards = sorted(legal, key=lambda card: (card.suit is view.trumps, strength[card]))
    if len(cards) == 1:
        text, card = _("The rules leave you only {card}."), cards[0]
    elif view.trumps is None:
        text, card = _without_trumps(view, cards)
    else:
        text, card = _follow(view, cards) if view.trick else _lead(view, cards)
    return Tip(f"{_duty(view, cards[0])} {text.format(card=sign(card))}".strip(), Put(card))


def _duty(view: MariasView, legal: Card) -> str:
    if not view.trick:
        return ""
    trick = list(view.trick.values())
    led, best = trick[0].suit, winning_card(trick, view.trumps)
    if legal.suit is led:
        text = _("You must follow suit: {suit}.")
        if winning_card([*trick, legal], view.trumps) == legal:
            text = _("You must follow suit: {suit}. You can beat {card}, so you have to.")
    elif legal.suit is view.trumps:
        text = _("You cannot follow suit ({suit}), so you must play a trump.")
    else:
        text = _("You cannot follow suit ({suit}), so you may play any card.")
    return text.format(suit=sign(led), card=sign(best))


def _unseen(view: MariasView) -> list[Card]:
    played = (card for trick in view.tricks for card in trick.cards)
    return list(set(PACK).difference(played, view.hand, view.discarded))


def _is_highest(view: MariasView, card: Card) -> bool:
    rivals = (other for other in _unseen(view) if other.suit is card.suit)
    return winning_card([card, *rivals], view.trumps) == card


def _side(view: MariasView, seat: Seat | None) -> Side | None:
    if seat is None or view.contract is None:
        return None
    return view.sides.get(seat) if isinstance(view, KrizovyView) else view.contract.side(seat)


def _lead(view: MariasView, cards: Sequence[Card]) -> tuple[str, Card]:
    """`cards` go from the least valuable up, here and below."""
    highest = [card for card in cards if _is_highest(view, card)]
    trumps_are_out = any(card.suit is view.trumps for card in _unseen(view))
    declares = _side(view, view.seat) is Side.DECLARER
    if declares and trumps_are_out and highest and highest[-1].suit is view.trumps:
        return _("Nothing beats {card}, and it draws the others' trumps."), highest[-1]
    if view.seven_holder == view.seat and trumps_are_out and cards[-1].suit is view.trumps:
        return _("Lead {card} to draw the trumps that could beat your seven."), cards[-1]
    if sure := [card for card in highest if card.suit is not view.trumps]:
        return _("{card} is the highest card left in its suit. Only a trump beats it."), sure[-1]
    cheap = min(cards, key=lambda card: card.rank in SHARP_RANKS)
    return _("You have no sure trick to lead, so risk little: {card}."), cheap


def _follow(view: MariasView, cards: Sequence[Card]) -> tuple[str, Card]:
    trick = view.trick or {}
    seats, played = list(trick), list(trick.values())
    best = winning_card(played, view.trumps)
    is_last = len(played) + 1 == len(view.order)
    tens = [card for card in cards if card.rank is Rank.TEN and card.suit is not view.trumps]
    if winning_card([*played, cards[0]], view.trumps) == cards[0]:
        if is_last and tens:
            return _("The trick is yours, so bring {card} home."), tens[0]
        if not is_last and cards[-1].rank is Rank.ESO and cards[-1].suit is not view.trumps:
            return _("{card} is the highest card left in its suit. Only a trump beats it."), cards[
                -1
            ]
        return _("Your lowest card that does so is {card}."), cards[0]
    side = _side(view, seats[played.index(best)])
    if tens and is_last and side is not None and side is _side(view, view.seat):
        return _("Your partner takes this trick, so smear {card}."), tens[0]
    cheap = min(cards, key=lambda card: card.rank in SHARP_RANKS)
    return _("You cannot take this trick, so give little: {card}."), cheap


def _without_trumps(view: MariasView, cards: Sequence[Card]) -> tuple[str, Card]:
    declares = _side(view, view.seat) is Side.DECLARER
    trick = list((view.trick or {}).values())
    if view.contract is not None and view.contract.main.part is Part.DURCH:
        if declares:
            card = max(cards, key=lambda card: (_is_highest(view, card), cards.index(card)))
            return _("You need every trick, so play from the top: {card}."), card
        return _("One trick beats a durch, so keep your high cards and give {card}."), cards[0]
    if trick and (declares or cards[0].suit is not trick[0].suit):
        return _("In a betl, get rid of high cards while you can: {card}."), cards[-1]
    return _("In a betl, a low card leaves the trick to another: {card}."), cards[0]
