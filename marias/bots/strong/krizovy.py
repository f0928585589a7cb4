"""The bids of křížový by their expected money."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from marias.bots.strong.declaring import best_value, defending_value, higher_offers, mean_over
from marias.bots.strong.judge import Judge, race
from marias.games import Answer, Card, Question, Rank, Suit
from marias.games.krizovy.deal import PACKET
from marias.games.krizovy.messages import Call, TakeOver
from marias.games.marias_core.answers import Pass, PickTrump
from marias.games.marias_core.contract import Contract, GameType
from marias.games.marias_core.tricks import strengths

_PACKETS, _WORLDS_A_GUESS = 48, 20
_SIEVE = 5
"""The first fifth of the guesses is enough to set the poor calls aside."""
_WORLDS = 400
_UNUSUAL_CALL = 3.0
"""The best of seven noisy values is about this much too high, and the nets know few such calls."""
_TRUMP_GAME = 1.0
"""What passing is taken to bring, with a hand good enough to think of a higher game."""


def bid_values(judge: Judge, question: Question) -> dict[Answer, float]:
    view = judge.view
    match question.word:
        case "trumf":
            calls = {card: _best_missing(view.hand, card.suit) for card in view.hand}
            values = _call_values(judge, list(dict.fromkeys(calls.values())))
            return {PickTrump(card): values[called] for card, called in calls.items()}
        case "call":
            assert view.trumps is not None
            values = _call_values(judge, [Card(view.trumps, rank) for rank in Rank])
            usual = _best_missing(view.hand, view.trumps)
            return {
                Call(c.rank): value - _UNUSUAL_CALL * (c != usual) for c, value in values.items()
            }
        case "higher":
            return _takeover_values(judge, question)
    return {}


def _best_missing(hand: Sequence[Card], trumps: Suit) -> Card:
    missing = (card for rank in Rank if (card := Card(trumps, rank)) not in hand)
    return max(missing, key=strengths(trumps).__getitem__)


def _call_values(judge: Judge, calls: Sequence[Card]) -> dict[Card, float]:
    view, packets = judge.view, judge.cards_to_come(PACKET, _PACKETS)

    @cache
    def valuer(called: Card) -> Callable[[Sequence[Card], int], float]:
        contracts = (Contract.trump_game(view.order[0], called.suit, game) for game in GameType)
        offers = [judge.opening(contract, called) for contract in contracts]
        return lambda packet, salt: best_value(
            judge, offers, [*view.hand, *packet], (), _WORLDS_A_GUESS, salt
        )

    def appraise(guesses: int, called: Card) -> float:
        return mean_over(packets[:guesses], valuer(called))

    rough, full = partial(appraise, len(packets) // _SIEVE + 1), partial(appraise, len(packets))
    return race(calls, [(len(calls), rough), (3, full)])


def _takeover_values(judge: Judge, question: Question) -> dict[Answer, float]:
    view = judge.view
    values: dict[Answer, float] = {Pass(): defending_value(view) if view.contract else _TRUMP_GAME}
    games = (answer.game for answer in question.answers if isinstance(answer, TakeOver))
    for game, offer in higher_offers(judge, games).items():
        values[TakeOver(game)] = best_value(judge, [offer], view.hand, (), _WORLDS)
    return values
