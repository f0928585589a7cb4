"""The bids of volený by their expected money."""

from collections.abc import Sequence
from functools import cache, partial

from marias.bots.strong.declaring import (
    best_value,
    defending_value,
    discard_values,
    fits,
    higher_offers,
    mean_over,
    quick_value,
)
from marias.bots.strong.facts import SHARP_CARDS
from marias.bots.strong.judge import Judge, race
from marias.bots.strong.offers import Offer
from marias.games import Answer, Card, Question, Suit
from marias.games.marias_core.answers import NameGame, NameHigherGame, PickTrump
from marias.games.marias_core.contract import Contract, GameType, HigherGame
from marias.games.marias_core.tricks import strengths
from marias.games.voleny.messages import Colour, PickBlind, SayColour

_GOOD, _BAD = SayColour(Colour.GOOD), SayColour(Colour.BAD)
_UNSEEN_PACKET, _TALON = 5, 2
_PACKETS, _TALONS, _WORLDS_A_GUESS = 80, 48, 16
_SIEVE = 6
"""The first sixth of the guesses is enough to set the poor options aside."""
_WORLDS = 1200
_HIGH_CARD_BIAS = 1.6
"""How much likelier a betl's discard is to hold a card than the one below it."""


def bid_values(judge: Judge, question: Question) -> dict[Answer, float]:
    match question.word:
        case "trumf":
            return _pick_values(judge, question)
        case "talon":
            return _discard_values(judge, question)
        case "barva":
            return _colour_values(judge, question)
        case "gameType" | "betlType":
            offers = {answer: _named(judge, answer) for answer in question.answers}
            return judge.own_values(offers, judge.view.hand, judge.view.discarded, _WORLDS)
    return {}


def _trump_offer(judge: Judge, trumps: Suit | None, game: GameType) -> Offer:
    return judge.opening(Contract.trump_game(judge.view.order[0], trumps, game))


def _named(judge: Judge, answer: Answer) -> Offer:
    if isinstance(answer, NameHigherGame):
        return higher_offers(judge, [answer.game])[answer.game]
    assert isinstance(answer, NameGame)
    return _trump_offer(judge, judge.view.trumps, answer.game)


def _pick_values(judge: Judge, question: Question) -> dict[Answer, float]:
    """To pick no trumps is not valued: a higher game can still be chosen with all twelve seen."""
    hand, packets = judge.view.hand, judge.cards_to_come(_UNSEEN_PACKET, _PACKETS)
    offers = {suit: [_trump_offer(judge, suit, game) for game in GameType] for suit in Suit}

    @cache
    def with_packet(trumps: Suit, number: int) -> float:
        cards = [*hand, *packets[number]]
        return quick_value(judge, offers[trumps], cards, _WORLDS_A_GUESS, number)

    def appraise(guesses: int, suit: Suit | None) -> float:
        return mean_over(packets[:guesses], lambda cards, n: with_packet(suit or cards[0].suit, n))

    suits: list[Suit | None] = [*dict.fromkeys(card.suit for card in hand)]
    if not judge.hands:  # Even the oracle cannot tell which card would be turned up.
        suits.append(None)
    rough, full = partial(appraise, len(packets) // _SIEVE + 1), partial(appraise, len(packets))
    values = race(suits, [(len(suits), rough), (2, full)])
    picks: dict[Answer, float] = {PickTrump(card): values[card.suit] for card in hand}
    return picks | ({PickBlind(): values[None]} if None in values else {})


def _open_games(judge: Judge) -> list[Offer]:
    games = list(HigherGame) if judge.view.contract is None else [HigherGame.DURCH]
    return list(higher_offers(judge, games).values())


def _discard_values(judge: Judge, question: Question) -> dict[Answer, float]:
    cards, trumps = judge.view.hand, judge.view.trumps
    if trumps is None:
        offers = _open_games(judge)
        offers = [max(offers, key=lambda offer: quick_value(judge, [offer], cards, _WORLDS // 6))]
    else:
        games = (_trump_offer(judge, trumps, game) for game in GameType)
        offers = [offer for offer in games if fits(offer, cards)]
    values = discard_values(judge, question, offers, partial(best_value, judge, offers, cards))
    if _BAD in question.answers:
        higher = (quick_value(judge, [game], cards, _WORLDS // 4) for game in _open_games(judge))
        values[_BAD] = max(higher)
    return values


def _colour_values(judge: Judge, question: Question) -> dict[Answer, float]:
    view = judge.view
    values: dict[Answer, float] = {_GOOD: defending_value(view)}
    if _BAD not in question.answers:
        return values

    def in_talon(card: Card) -> float:
        if view.contract is None:
            return card not in SHARP_CARDS
        return _HIGH_CARD_BIAS ** strengths(None)[card]

    def with_talon(talon: Sequence[Card], salt: int) -> float:
        cards = [*view.hand, *talon]
        return max(quick_value(judge, [game], cards, _WORLDS_A_GUESS, salt) for game in games)

    games, talons = _open_games(judge), judge.cards_to_come(_TALON, _TALONS, in_talon)
    values[_BAD] = mean_over(talons[: len(talons) // _SIEVE + 1], with_talon)
    if values[_BAD] > values[_GOOD] - view.rules.betl:
        values[_BAD] = mean_over(talons, with_talon)
    return values
