"""Taking the talon and laying two cards aside."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from marias.bots.marias_core.dve_sedmy import FEWEST_HELPERS
from marias.bots.marias_core.higher_games import higher_game_chance
from marias.bots.marias_core.prospects import bet
from marias.games import PACK, Answer, Card, Question, Rank, Suit
from marias.games.marias_core.answers import Discard
from marias.games.marias_core.contract import HigherGame
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.tricks import SHARP_RANKS, spouse, strengths

Appraisal = Callable[[list[Card], tuple[Card, ...]], float]
"""The value of the cards kept, given those discarded."""

_TIE_BREAK = 1e-4


def best_discard(
    hand: Collection[Card], question: Question, appraise: Appraisal
) -> tuple[float, Answer]:
    """Of two discards that are as good, it takes the lower cards."""

    def appraised(discard: Discard) -> tuple[float, Answer]:
        value = appraise([card for card in hand if card not in discard.cards], discard.cards)
        return value - _height(discard.cards), discard

    discards = (answer for answer in question.answers if isinstance(answer, Discard))
    return max(map(appraised, discards), key=lambda pair: pair[0])


def without_junk(cards: Collection[Card], trumps: Suit, helper: Suit | None) -> list[Card]:
    """A quick guess at the ten cards kept for a trump game: short suits with no sharp card go."""
    sharp = {card.suit for card in cards if card.rank in SHARP_RANKS}
    lengths = Counter(card.suit for card in cards)

    def worth(card: Card) -> tuple[int, ...]:
        suit = card.suit
        announced = suit in (trumps, helper)
        needed = suit is helper and lengths[suit] <= FEWEST_HELPERS
        return (
            card.rank in SHARP_RANKS or (announced and card.rank is Rank.SEVEN),
            needed,
            announced,
            suit is trumps,
            spouse(card) in cards,
            suit in sharp,
            lengths[suit],
        )

    return sorted(cards, key=worth)[2:]


def higher_game_value(game: HigherGame, chance: float, rules: MariasRules) -> float:
    return bet(chance, rules.betl if game is HigherGame.BETL else rules.durch)


def for_higher_games(games: Collection[HigherGame], rules: MariasRules) -> Appraisal:
    """Values ten cards by the best of these games. With no hope of any, the cheapest wins."""

    def value(game: HigherGame, kept: list[Card], gone: tuple[Card, ...]) -> float:
        tie_break = 2 * _height(gone) if game is HigherGame.BETL else 0
        return higher_game_value(game, higher_game_chance(game, kept, gone), rules) + tie_break

    return lambda kept, gone: max(value(game, kept, gone) for game in games)


def likely_talons(
    hand: Collection[Card], possible: Callable[[Card], bool] = lambda card: True
) -> list[tuple[Card, Card]]:
    """Pairs that use each unseen card once. Unlike random ones, they give one hand one opinion."""
    unseen = [card for card in PACK if card not in hand and possible(card)]
    half = len(unseen) // 2
    return list(zip(unseen[:half], unseen[half + 1 :] + unseen[half : half + 1], strict=False))


def _height(cards: Iterable[Card]) -> float:
    return _TIE_BREAK * sum(strengths(None)[card] for card in cards)
