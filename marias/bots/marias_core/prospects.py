"""What each part of a contract promises to a hand. Values are per opponent, before any red."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from math import exp

from marias.bots.marias_core.hand import Role, features
from marias.games import Card, Rank, Suit
from marias.games.marias_core.contract import GameType
from marias.games.marias_core.rules import MariasRules
from marias.games.marias_core.tricks import ALL_TRICK_POINTS, marriage_points, marriages_in

_LOSS_WEIGHT = 1.5
"""A contract that fails is more often doubled than one that is made."""

_SPREAD = 6.0
POINTS_PER_RAISE = 6.0
ODDS_PER_RAISE = 0.9
_RAISES_IN_A_STO, _RAISES_IN_A_SEDMA = 3, 0.8
"""An announcement shows as much strength as this many raises."""
_VALUE_OF_A_POINT = 0.02
_POSSIBLE_POINTS = range(0, ALL_TRICK_POINTS + 1, 10)


def logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def bet(chance: float, rate: float) -> float:
    """The value of announcing something that is either made or not."""
    return rate * (chance - _LOSS_WEIGHT * (1 - chance))


def with_red(value: float, trumps: Suit | None, rules: MariasRules) -> float:
    return 2 * value if rules.red_doubles and trumps is Suit.CERVENE else value


@dataclass(frozen=True)
class Prospects:
    points: float
    """The trick points that the hand's side can expect."""
    marriages: tuple[int, ...]
    """The hand's own, highest first."""
    open_marriages: tuple[int, ...]
    """Those of which the hand has neither card."""
    seven_odds: float
    """The log-odds that the hand would win the last trick with the trump seven."""
    kill_odds: float
    """The log-odds that an opponent's announced seven fails."""
    role: Role

    @classmethod
    def of(cls, hand: Collection[Card], trumps: Suit, role: Role) -> "Prospects":
        counted = features(hand, trumps)
        own = sorted((marriage_points(suit, trumps) for suit in marriages_in(hand)), reverse=True)
        broken = {card.suit for card in hand if card.rank in (Rank.KRAL, Rank.SVRSEK)}
        return cls(
            counted.weigh(role.points),
            tuple(own),
            tuple(marriage_points(suit, trumps) for suit in Suit if suit not in broken),
            counted.weigh(role.seven),
            counted.weigh(role.kill),
            role,
        )

    @property
    def promise(self) -> float:
        """A small value for points as such, which tells sure or hopeless hands apart."""
        return _VALUE_OF_A_POINT * (self.points + (sum(self.marriages) - ALL_TRICK_POINTS) / 2)

    def hra_chance(self, doubt: float = 0) -> float:
        """`doubt` counts the opponents' raises, each of which shows strength."""
        against = self.role.marriages_against * sum(self.open_marriages)
        needed = (ALL_TRICK_POINTS - sum(self.marriages) + against) / 2
        spread = _SPREAD + sum(self.open_marriages) / 15
        return logistic((self.points - doubt * POINTS_PER_RAISE - needed) / spread)

    def sto_chance(self, doubt: float = 0) -> float:
        if not self.marriages:
            return 0.0
        return _at_least(100 - self.marriages[0], self.points - doubt * POINTS_PER_RAISE)

    def sto_defence_chance(self, doubt: float = 0) -> float:
        if not self.open_marriages:
            return 1.0
        points = self.points - (doubt + _RAISES_IN_A_STO) * POINTS_PER_RAISE
        return _at_least(max(self.open_marriages), points)

    def seven_chance(self, doubt: float = 0) -> float:
        return logistic(self.seven_odds - doubt * ODDS_PER_RAISE)

    def kill_chance(self, doubt: float = 0) -> float:
        return logistic(self.kill_odds - (doubt + _RAISES_IN_A_SEDMA) * ODDS_PER_RAISE)

    def value(self, game: GameType, rules: MariasRules) -> float:
        main = self.sto_value(rules) if game.has_sto else bet(self.hra_chance(), rules.hra)
        return main + (bet(self.seven_chance(), rules.sedma) if game.has_sedma else 0)

    def sto_value(self, rules: MariasRules) -> float:
        # With `hundred_marriage=first`, a 20 may be forced out before the 40.
        risky = rules.hundred_marriage == "first" and len(set(self.marriages)) > 1
        against = self.role.marriages_against * sum(self.open_marriages) * rules.lost_sto_marriages
        points = round(self.points - POINTS_PER_RAISE * risky)
        doubling = rules.hundred_scale == "doubling"
        return rules.sto * _sto_value(points, self.marriages, round(against), doubling)


def _at_least(points: int, expected: float) -> float:
    if points <= 0 or points > ALL_TRICK_POINTS:
        return float(points <= 0)
    return logistic((expected - points + 5) / _SPREAD)


@cache
def _sto_value(expected: int, marriages: tuple[int, ...], against: int, doubling: bool) -> float:
    """In prices of a sto."""

    def price(points: int) -> float:
        return 2 ** (points / 10 - 1) if doubling else points / 10

    value = 0.0
    for points in _POSSIBLE_POINTS:
        chance = _at_least(points, expected) - _at_least(points + 10, expected)
        short = 100 - points - max(marriages, default=0)
        if short > 0:
            value -= chance * price(short + against)
        else:
            value += chance * price(points + sum(marriages) - 90)
    return value
