"""The `normal` bot of volený Mariáš."""

from collections.abc import Collection, Iterable
from random import Random

from marias.bots.marias_core import roles
from marias.bots.marias_core.cards import play_card
from marias.bots.marias_core.fleks import double_at_three
from marias.bots.marias_core.higher_games import (
    chance_after_discard,
    higher_game_chance,
    is_worth_a_talon,
)
from marias.bots.marias_core.picking import appeal, trump_card
from marias.bots.marias_core.prospects import Prospects, with_red
from marias.bots.marias_core.style import NORMAL, Style, hopeful_chance, hopeful_role
from marias.bots.marias_core.talon import (
    best_discard,
    for_higher_games,
    higher_game_value,
    likely_talons,
)
from marias.games import Answer, Card, Question, Rank
from marias.games.marias_core.answers import NameGame, NameHigherGame, PickTrump
from marias.games.marias_core.contract import GameType, HigherGame
from marias.games.marias_core.tricks import SHARP_RANKS
from marias.games.voleny.messages import Colour, PickBlind, SayColour
from marias.games.voleny.view import VolenyView

_GOOD, _BAD = SayColour(Colour.GOOD), SayColour(Colour.BAD)
_BLIND_APPEAL = 21
"""With nothing better than two low cards of a suit, the five unseen ones promise as much."""


def play_voleny(
    view: VolenyView, question: Question, random: Random, style: Style = NORMAL
) -> Answer:
    match question.word:
        case "put":
            return play_card(view, question)
        case "trumf":
            return _pick(view, question)
        case "talon":
            return _discard(view, question, style)
        case "barva":
            return _BAD if _BAD in question.answers and _takes_over(view, style) else _GOOD
        case "gameType" | "betlType":
            return max(question.answers, key=lambda answer: _named_value(view, answer, style))
        case "vys":
            return double_at_three(view, question, random, style)
    return random.choice(question.answers)


def _pick(view: VolenyView, question: Question) -> Answer:
    card = trump_card(view.hand)
    poor = appeal(view.hand, card.suit) < _BLIND_APPEAL
    return PickBlind() if poor and PickBlind() in question.answers else PickTrump(card)


def _discard(view: VolenyView, question: Question, style: Style) -> Answer:
    trumps, role = view.trumps, hopeful_role(roles.DECLARER, style.bidding)
    if trumps is None:
        return best_discard(view.hand, question, for_higher_games(_open_games(view), view.rules))[1]

    def appraise(kept: list[Card], gone: tuple[Card, ...]) -> float:
        prospects = Prospects.of(kept, trumps, role)
        has_seven = Card(trumps, Rank.SEVEN) in kept
        games = (game for game in GameType if has_seven or not game.has_sedma)
        return max(prospects.value(game, view.rules) for game in games) + prospects.promise

    value, discard = best_discard(view.hand, question, appraise)
    turns = _higher_value(view, style, HigherGame) > max(0, with_red(value, trumps, view.rules))
    return _BAD if turns and _BAD in question.answers else discard


def _open_games(view: VolenyView) -> list[HigherGame]:
    """The higher games that nobody has named yet."""
    return list(HigherGame) if view.contract is None else [HigherGame.DURCH]


def _takes_over(view: VolenyView, style: Style) -> bool:
    # The forhont discards no sharp card for a trump game, and a betl player only high cards.
    if view.contract is None:
        talons = likely_talons(view.hand, lambda card: card.rank not in SHARP_RANKS)
    else:
        talons = likely_talons(view.hand, lambda card: card.rank not in (Rank.SEVEN, Rank.EIGHT))
    games = [game for game in _open_games(view) if is_worth_a_talon(game, view.hand)]
    return bool(games) and sum(_higher_value(view, style, games, talon) for talon in talons) > 0


def _higher_value(
    view: VolenyView, style: Style, games: Iterable[HigherGame], talon: Collection[Card] = ()
) -> float:
    cards = [*view.hand, *talon]
    hopes = {
        game: hopeful_chance(chance_after_discard(game, cards), style.bidding) for game in games
    }
    return max(higher_game_value(game, hope, view.rules) for game, hope in hopes.items())


def _named_value(view: VolenyView, answer: Answer, style: Style) -> float:
    if isinstance(answer, NameHigherGame):
        chance = higher_game_chance(answer.game, view.hand, view.discarded)
        return higher_game_value(answer.game, chance, view.rules)
    assert isinstance(answer, NameGame)
    assert view.trumps is not None
    role = hopeful_role(roles.DECLARER, style.bidding)
    return Prospects.of(view.hand, view.trumps, role).value(answer.game, view.rules)
