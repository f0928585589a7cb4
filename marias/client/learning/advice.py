"""A rule of thumb for the learner's next move, in a sentence or two."""

from collections import Counter

from marias.games import Card, Rank
from marias.games.marias_core.answers import Discard, Put
from marias.games.marias_core.tricks import marriage_points, spouse, strengths, winning_card
from marias.games.voleny.view import VolenyView
from marias.presenters.signs import sign
from marias.protocol.table import START
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import N_, _

_TRUMPS_FOR_A_SEDMA = 5
_WHATEVER_THE_CARDS = {
    "barva": N_("Say good, unless your cards are all very low or all very high."),
    "betlType": N_("A betl needs low cards in every suit, and a durch the highest ones."),
    "vys": N_("Double only with many trumps and aces. When in doubt, pass."),
}


def advice(view: VolenyView, question: OpenQuestion) -> str:
    match question.word:
        case "trumf":
            suit, _count = Counter(card.suit for card in view.hand).most_common(1)[0]
            text = _("Many trumps win many tricks, so pick a card of your longest suit: {suit}.")
            return text.format(suit=sign(suit))
        case "talon":
            return _discard(view, question)
        case "gameType":
            trumps = [card.rank for card in view.hand if card.suit is view.trumps]
            if Rank.SEVEN in trumps and len(trumps) >= _TRUMPS_FOR_A_SEDMA:
                return _("Hra is the safe choice. With so many trumps, you can also dare a sedma.")
            return _("Hra is the safe choice.")
        case "put":
            cards = [answer.card for answer in question.answers if isinstance(answer, Put)]
            return _follow(view, cards) if view.trick else _lead(view, cards)
        case word if word in _WHATEVER_THE_CARDS:
            return _(_WHATEVER_THE_CARDS[word])
    if question.word == START and view.bill:
        return _("Enter deals again, c reviews your decisions, and q ends the lesson.")
    return ""


def _discard(view: VolenyView, question: OpenQuestion) -> str:
    if view.taken_over:
        return _("For a betl lay your most dangerous high cards aside, and for a durch low ones.")

    def loss(discard: Discard) -> tuple[int, int]:
        precious = (card.suit is view.trumps or spouse(card) in view.hand for card in discard.cards)
        kept = Counter(card.suit for card in view.hand if card not in discard.cards)
        return sum(precious), len(kept)

    best = min((answer for answer in question.answers if isinstance(answer, Discard)), key=loss)
    text = _(
        "Keep your trumps and marriages. Get rid of a short suit, so that you can trump it: "
        "try {first} and {second}."
    )
    return text.format(first=sign(best.first), second=sign(best.second))


def _lead(view: VolenyView, cards: list[Card]) -> str:
    if view.trumps is None:
        return _("You lead. A low card gives the trick away, and the highest of a suit keeps it.")
    played = {card for trick in view.tricks for card in trick.cards}
    gone = {*played, *view.hand}
    out = [card for rank in Rank if (card := Card(view.trumps, rank)) not in gone]
    strength = strengths(view.trumps)
    trumps = [card for card in cards if card.suit is view.trumps]
    best = max(trumps, key=strength.__getitem__, default=None)
    if best and out and strength[best] > max(map(strength.__getitem__, out)):
        text = _("You lead. Nothing beats {card}, and it draws the others' trumps.")
        return text.format(card=sign(best))
    if married := [
        card for card in cards if card.rank is Rank.SVRSEK and spouse(card) in view.hand
    ]:
        text = _("You lead. {card} announces your marriage, for {points} points.")
        points = marriage_points(married[0].suit, view.trumps)
        return text.format(card=sign(married[0]), points=points)
    return _("You lead. An ace usually wins its trick; lead a ten only once its ace is gone.")


def _follow(view: VolenyView, cards: list[Card]) -> str:
    trick = list((view.trick or {}).values())
    led, best = trick[0].suit, winning_card(trick, view.trumps)
    if cards[0].suit is led:
        text = _("You must follow suit: {suit}. You cannot beat {card}, so any of them will do.")
        if winning_card([*trick, cards[0]], view.trumps) == cards[0]:
            text = _("You must follow suit: {suit}. You can beat {card}, so you have to.")
    elif cards[0].suit is view.trumps:
        text = _("You cannot follow suit ({suit}), so you must play a trump.")
    else:
        text = _("You can neither follow suit ({suit}) nor trump, so any card will do.")
    return text.format(suit=sign(led), card=sign(best))
