"""What a hand is worth to a declarer who still has to discard and to choose a contract."""

from collections.abc import Callable, Collection, Iterable, Sequence
from statistics import fmean

from marias.bots.strong.facts import SHARP_CARDS
from marias.bots.strong.judge import Judge, Pair, race
from marias.bots.strong.offers import Offer
from marias.games import Answer, Card, Question
from marias.games.marias_core.answers import Discard
from marias.games.marias_core.contract import Contract, HigherGame, Part
from marias.games.marias_core.tricks import marriages_in
from marias.games.marias_core.view import MariasView

HOPELESS = -1000.0
"""The value of a hand that fits none of the contracts."""

_DISCARDS_TRIED, _DISCARDS_KEPT = 12, 3
_ORACLES_DISCARDS = 3
_QUICK_WORLDS, _CAREFUL_WORLDS = 120, 600

_DEFENDING, _PER_SHARP_CARD = -2.2, 0.55
_HIGHER_GAME_MADE = 0.5
"""A defender's usual result, as found in play: against trumps, and as a share of a higher rate."""


def fits(offer: Offer, hand: Collection[Card]) -> bool:
    """Whether the hand has the sevens and the marriage that the contract is about."""
    if not all(map(hand.__contains__, offer.sevens)):
        return False
    return offer.stakes.contract.main.part is not Part.STO or bool(marriages_in(hand))


def best_value(
    judge: Judge,
    offers: Iterable[Offer],
    cards: Collection[Card],
    talon: Pair,
    worlds: int,
    salt: int = 0,
) -> float:
    """Of the best of these offers, which have the same trumps, after this discard."""
    hand = {card for card in cards if card not in talon}
    fitting = {offer: offer for offer in offers if fits(offer, hand)}
    return (
        max(judge.own_values(fitting, cards, talon, worlds, salt).values()) if fitting else HOPELESS
    )


def quick_value(
    judge: Judge, offers: Sequence[Offer], cards: Collection[Card], worlds: int, salt: int = 0
) -> float:
    """The same after the usual discard for the last of the offers that the cards fit."""
    held = set(cards)
    fitting = [offer for offer in offers if fits(offer, held)]
    talons = judge.likely_discards(fitting[-1], cards) if fitting else []
    return best_value(judge, fitting, cards, talons[0], worlds, salt) if talons else HOPELESS


def discard_values(
    judge: Judge,
    question: Question,
    offers: Sequence[Offer],
    appraise: Callable[[Pair, int], float],
) -> dict[Answer, float]:
    """Races the usual discards for each offer. `appraise` takes one, and a number of worlds."""
    cards = judge.view.hand
    spare = {card for a in question.answers if isinstance(a, Discard) for card in a.cards}
    most = _ORACLES_DISCARDS if judge.hands else _DISCARDS_TRIED
    ranked = [judge.likely_discards(offer, cards, most, set(cards) - spare) for offer in offers]
    pairs = [pair for rank in range(most) for own in ranked for pair in own[rank : rank + 1]]
    stages = [(most, lambda discard: appraise(discard.cards, _QUICK_WORLDS))]
    if not judge.hands:
        stages.append((_DISCARDS_KEPT, lambda discard: appraise(discard.cards, _CAREFUL_WORLDS)))
    return race(list(dict.fromkeys(Discard(*pair) for pair in pairs))[:most], stages)


def higher_offers(judge: Judge, games: Iterable[HigherGame]) -> dict[HigherGame, Offer]:
    assert judge.view.seat is not None
    return {game: judge.opening(Contract.higher_game(judge.view.seat, game)) for game in games}


def mean_over(
    guesses: Sequence[Sequence[Card]], value: Callable[[Sequence[Card], int], float]
) -> float:
    """`value` takes a guess at the cards to come, and a salt that gives it worlds of its own."""
    return fmean(value(cards, salt) for salt, cards in enumerate(guesses))


def defending_value(view: MariasView) -> float:
    """What it brings to leave the game to somebody else."""
    if view.contract is not None:
        rate = view.rules.betl if view.contract.main.part is Part.BETL else view.rules.durch
        return -_HIGHER_GAME_MADE * rate
    return _DEFENDING + _PER_SHARP_CARD * len(SHARP_CARDS.intersection(view.hand))
