"""Rules of thumb for everything before the first trick."""

from collections.abc import Sequence

from marias.games import Answer, Card, Rank, Suit
from marias.games.krizovy.messages import Call, TakeOver
from marias.games.marias_core.answers import (
    Discard,
    Double,
    NameGame,
    NameHigherGame,
    Pass,
    PickTrump,
)
from marias.games.marias_core.contract import Flek, GameType, HigherGame, Part
from marias.games.marias_core.tricks import SHARP_RANKS, marriages_in, spouse, strengths
from marias.games.marias_core.view import MariasView
from marias.games.voleny.messages import Colour, SayColour
from marias.learning.guide.tip import Tip
from marias.presenters.signs import sign
from marias.protocol.table_model import OpenQuestion
from marias.text.i18n import _

_LONG_TRUMPS = 5
_SHARP_CARDS_FOR_A_STO = 4
_STRENGTH_FOR_A_FLEK, _STRENGTH_FOR_A_RE = 7, 11


def bidding_tip(view: MariasView, question: OpenQuestion) -> Tip | None:
    answers = question.answers
    match question.word:
        case "rotate":
            text = _("Cut the pack before it is dealt. Any number of cards will do.")
            return Tip(text, answers[len(answers) // 2])
        case "trumf":
            return _trumps(view.hand)
        case "talon":
            return _talon(view, [answer for answer in answers if isinstance(answer, Discard)])
        case "barva" | "higher":
            return _take_over(view, answers)
        case "betlType":
            text = _("A betl needs low cards in every suit, and a durch the highest ones.")
            return Tip(text, NameHigherGame(_higher_game(view.hand)))
        case "gameType":
            return _contract(view)
        case "vys":
            return _flek(view)
        case "bid" | "hold" | "announce":
            return Tip(_("A sedma needs a long suit with its seven, and a sto a marriage too."))
        case "call" if view.trumps is not None:
            missing = (rank for rank in Rank if Card(view.trumps, rank) not in view.hand)
            best = max(missing, key=lambda rank: (rank in SHARP_RANKS, list(Rank).index(rank)))
            return Tip(_("Call the highest trump that you do not hold."), Call(best))
    return None


def _of_suit(hand: Sequence[Card], suit: Suit | None) -> list[Card]:
    return [card for card in hand if card.suit is suit]


def _trumps(hand: Sequence[Card]) -> Tip:
    def worth(suit: Suit) -> tuple[int, int]:
        cards = _of_suit(hand, suit)
        return len(cards) + len(marriages_in(cards)), sum(map(strengths(suit).__getitem__, cards))

    suit = max(Suit, key=worth)
    text = _("Pick a long suit, best with its marriage: {suit}.").format(suit=sign(suit))
    return Tip(text, PickTrump(min(_of_suit(hand, suit), key=strengths(suit).__getitem__)))


def _take_over(view: MariasView, answers: Sequence[Answer]) -> Tip:
    if view.contract is None and _can_stay_under(view.hand):
        text = _("Your cards are low enough to stay under any lead, so take over for a betl.")
        bold = (SayColour(Colour.BAD), TakeOver(HigherGame.BETL))
        return Tip(text, next((answer for answer in bold if answer in answers), None))
    text = _("Take over only with cards that are all very low or all very high.")
    return Tip(text, Pass() if Pass() in answers else SayColour(Colour.GOOD))


def _can_stay_under(hand: Sequence[Card]) -> bool:
    """In each suit, the lowest card is the seven, the next at most the nine, and so on."""
    suits = (sorted(map(strengths(None).__getitem__, _of_suit(hand, suit))) for suit in Suit)
    return all(rank <= 2 * place for ranks in suits for place, rank in enumerate(ranks))


def _higher_game(hand: Sequence[Card]) -> HigherGame:
    high = sum(card.rank in (Rank.SVRSEK, Rank.KRAL, Rank.ESO) for card in hand)
    return HigherGame.DURCH if 2 * high > len(hand) else HigherGame.BETL


def _talon(view: MariasView, discards: Sequence[Discard]) -> Tip:
    if view.trumps is None:
        return Tip(
            _("For a betl lay your most dangerous high cards aside, and for a durch low ones.")
        )

    def loss(discard: Discard) -> tuple[int, int, int]:
        kept = [card for card in view.hand if card not in discard.cards]
        suits = [_of_suit(kept, suit) for suit in Suit if suit is not view.trumps]
        precious = sum(c.suit is view.trumps or spouse(c) in view.hand for c in discard.cards)
        bare_tens = sum([card.rank for card in cards] == [Rank.TEN] for cards in suits)
        return precious, bare_tens, sum(map(bool, suits))

    best = min(discards, key=loss)
    text = _(
        "Keep your trumps and marriages. Get rid of a short suit, so that you can trump it: "
        "try {first} and {second}."
    )
    return Tip(text.format(first=sign(best.first), second=sign(best.second)), best)


def _contract(view: MariasView) -> Tip:
    trumps = _of_suit(view.hand, view.trumps)
    ranks = {card.rank for card in trumps}
    sharp = sum(card.rank in SHARP_RANKS for card in view.hand)
    if len(trumps) >= _LONG_TRUMPS and Rank.ESO in ranks:
        if marriages_in(trumps) and sharp >= _SHARP_CARDS_FOR_A_STO:
            text = _("Long trumps, their marriage and many aces and tens: you can dare a sto.")
            return Tip(text, NameGame(GameType.STO))
        if Rank.SEVEN in ranks:
            text = _("With so many trumps and their seven, you can dare a sedma.")
            return Tip(text, NameGame(GameType.SEDMA))
    return Tip(_("Hra is the safe choice."), NameGame(GameType.NORMAL))


def _flek(view: MariasView) -> Tip:
    """Each trump, ace and ten counts one, a marriage one, and the marriage in trumps three."""
    hand, contract = view.hand, view.contract
    strength = len(_of_suit(hand, view.trumps)) + sum(card.rank in SHARP_RANKS for card in hand)
    strength += sum(3 if suit is view.trumps else 1 for suit in marriages_in(hand))
    if contract is not None and contract.main.part is Part.HRA:
        needed = _STRENGTH_FOR_A_RE if contract.main.fleks else _STRENGTH_FOR_A_FLEK
        if strength >= needed and contract.main.fleks <= 1:
            text = _("Your trumps, aces and tens are good enough to double the hra.")
            return Tip(text, Double(Flek.HRA))
    return Tip(_("Double only with many trumps and aces. When in doubt, pass."), Double(Flek.NO))
