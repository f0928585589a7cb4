"""A rating that follows the money won in each deal.

docs/players/ratings.md has the reasons and figures.

It is Elo's method with money in place of wins. The step is proportional to the amount, so a fair
gamble is worth nothing on average, however bold it is.
"""

import math
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

Player = TypeVar("Player")

FIRST_RATING = 1000.0
POINTS_A_STAKE = 1000
"""The lead of someone who wins one usual stake a deal."""
MOST_STAKES_A_DEAL = 6
WIDEST_LEAD = 400
"""A player this far above the others at the table gains nothing more from them."""
PRIOR_DEALS = 200
"""A newcomer moves as if they had broken even over this many deals."""
REMEMBERED_DEALS = 1000


class Skill(NamedTuple):
    """One player's, in one game."""

    points: float = FIRST_RATING
    deals: int = 0

    @property
    def shown(self) -> int:
        return round(self.points)


class UsualStake(NamedTuple):
    """What is won and lost under one set of rules. The usual stake is the root mean square."""

    mean_square: float = 0.0
    deals: int = 0


class Rated(NamedTuple, Generic[Player]):
    skills: dict[Player, Skill]
    stakes: UsualStake


def after_deal(
    payments: Mapping[Player, int], skills: Mapping[Player, Skill], stakes: UsualStake
) -> Rated[Player]:
    """`payments` has two players or more. Whoever is missing from `skills` is a newcomer."""
    # Where only wins are counted, the others lose by comparison.
    mean = sum(payments.values()) / len(payments)
    nets = {player: amount - mean for player, amount in payments.items()}
    stakes = _with_deal(stakes, sum(net * net for net in nets.values()) / len(nets))
    largest = max(map(abs, nets.values()))
    stake = max(math.sqrt(stakes.mean_square), largest / MOST_STAKES_A_DEAL) or 1

    before = {player: skills.get(player, Skill()) for player in payments}
    total = math.fsum(skill.points for skill in before.values())
    after = {}
    for player, skill in before.items():
        others = (total - skill.points) / (len(before) - 1)
        after[player] = _moved(skill, nets[player] / stake, lead=skill.points - others)
    return Rated(after, stakes)


def _with_deal(stakes: UsualStake, square: float) -> UsualStake:
    weight = 1 / min(stakes.deals + 1, REMEMBERED_DEALS)
    return UsualStake(stakes.mean_square + weight * (square - stakes.mean_square), stakes.deals + 1)


def _moved(skill: Skill, stakes_won: float, lead: float) -> Skill:
    weight = 1 / min(PRIOR_DEALS + skill.deals, REMEMBERED_DEALS)
    step = weight * (POINTS_A_STAKE * stakes_won - lead)
    if abs(lead) >= WIDEST_LEAD and step * lead > 0:
        step = 0
    return Skill(skill.points + step, skill.deals + 1)
