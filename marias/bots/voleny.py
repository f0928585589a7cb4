"""The `normal` bot of volený Mariáš."""

from collections.abc import Collection
from random import Random

from marias.bots.marias_core import roles
from marias.bots.marias_core.cards import play_card
from marias.bots.marias_core.fleks import double_or_announce
from marias.bots.marias_core.higher_games import (
    chance_after_discard,
    chance_with_talon,
    higher_game_chance,
)
from marias.bots.marias_core.prospects import Prospects, with_red
from marias.bots.marias_core.talon import (
    best_discard,
    for_higher_games,
    higher_game_value,
    likely_talons,
)
from marias.games import Answer, Card, Question, Rank, Suit
from marias.games.marias_core.answers import NameGame, NameHigherGame
from marias.games.marias_core.contract import GameType, HigherGame, Side
from marias.games.marias_core.tricks import SHARP_RANKS, marriages_in, spouse, strengths
from marias.games.voleny.messages import Colour, PickBlind, PickTrump, SayColour
from marias.games.voleny.view import VolenyView

_GOOD, _BAD = SayColour(Colour.GOOD), SayColour(Colour.BAD)
_TRUMP_APPEAL = {Rank.ESO: 13, Rank.TEN: 14, Rank.KRAL: 13, Rank.SVRSEK: 13, Rank.SEVEN: 13}
_LOW_TRUMP_APPEAL, _MARRIAGE_APPEAL, _BLIND_APPEAL = 10, 10, 21


def play_voleny(view: VolenyView, question: Question, random: Random) -> Answer:
    match question.word:
        case "put":
            return play_card(view, question)
        case "trumf":
            return _pick_trumps(view.hand)
        case "talon":
            return _discard(view, question)
        case "barva":
            return _BAD if _BAD in question.answers and _takes_over(view) else _GOOD
        case "gameType" | "betlType":
            return max(question.answers, key=lambda answer: _named_value(view, answer))
        case "vys" if view.seat == view.leader:
            return double_or_announce(view, question, Side.DECLARER, roles.DECLARER)
        case "vys":
            return double_or_announce(view, question, Side.DEFENCE, roles.DEFENDER)
    return random.choice(question.answers)


def _pick_trumps(hand: Collection[Card]) -> Answer:
    def appeal(suit: Suit) -> int:
        cards = sum(_TRUMP_APPEAL.get(c.rank, _LOW_TRUMP_APPEAL) for c in hand if c.suit is suit)
        return cards + _MARRIAGE_APPEAL * (suit in marriages_in(hand))

    def telling(card: Card) -> tuple[bool, int]:
        """The picked card is shown, so it should give little away."""
        return card.rank is Rank.SEVEN or spouse(card) in hand, strengths(card.suit)[card]

    trumps = max(reversed(Suit), key=appeal)
    if appeal(trumps) < _BLIND_APPEAL:
        return PickBlind()
    return PickTrump(min((card for card in hand if card.suit is trumps), key=telling))


def _discard(view: VolenyView, question: Question) -> Answer:
    trumps = view.trumps
    if trumps is None:
        return best_discard(view.hand, question, for_higher_games(_open_games(view), view.rules))[1]

    def appraise(kept: list[Card], gone: tuple[Card, ...]) -> float:
        prospects = Prospects.of(kept, trumps, roles.DECLARER)
        has_seven = Card(trumps, Rank.SEVEN) in kept
        games = (game for game in GameType if has_seven or not game.has_sedma)
        return max(prospects.value(game, view.rules) for game in games) + prospects.promise

    value, discard = best_discard(view.hand, question, appraise)
    higher = max(
        higher_game_value(game, chance_after_discard(game, view.hand), view.rules)
        for game in HigherGame
    )
    turns = _BAD in question.answers and higher > max(0, with_red(value, trumps))
    return _BAD if turns else discard


def _open_games(view: VolenyView) -> list[HigherGame]:
    """The higher games that nobody has named yet."""
    return list(HigherGame) if view.contract is None else [HigherGame.DURCH]


def _takes_over(view: VolenyView) -> bool:
    # The forhont discards no sharp card for a trump game, and a betl player only high cards.
    if view.contract is None:
        talons = likely_talons(view.hand, lambda card: card.rank not in SHARP_RANKS)
    else:
        talons = likely_talons(view.hand, lambda card: card.rank not in (Rank.SEVEN, Rank.EIGHT))
    return any(
        higher_game_value(game, chance_with_talon(game, view.hand, talons), view.rules) > 0
        for game in _open_games(view)
    )


def _named_value(view: VolenyView, answer: Answer) -> float:
    if isinstance(answer, NameHigherGame):
        chance = higher_game_chance(answer.game, view.hand, view.discarded)
        return higher_game_value(answer.game, chance, view.rules)
    assert isinstance(answer, NameGame)
    assert view.trumps is not None
    return Prospects.of(view.hand, view.trumps, roles.DECLARER).value(answer.game, view.rules)
