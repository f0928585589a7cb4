"""How boldly a rule-based bot bids and doubles. Its card play is the same in every style."""

from typing import NamedTuple

from marias.bots.marias_core.hand import Role
from marias.bots.marias_core.prospects import ODDS_PER_RAISE, POINTS_PER_RAISE


class Style(NamedTuple):
    """Optimism counts in raises: at 1 a hand looks as much better as a flek makes it look worse."""

    bidding: float = 0
    """The optimism with which it names a contract or takes a game over."""
    doubling: float = 0
    """The optimism with which it doubles."""
    bluffs: float = 0
    """The share of its first fleks on the main part that it gives whatever its cards."""


NORMAL = Style()
TIMID = Style(bidding=-1, doubling=-1.5)
LOOSE = Style(bidding=1, doubling=1, bluffs=0.1)


def hopeful_role(role: Role, optimism: float) -> Role:
    """The weights by which an optimist judges a hand."""
    odds = optimism * ODDS_PER_RAISE
    return role._replace(
        points=role.points._replace(base=role.points.base + optimism * POINTS_PER_RAISE),
        seven=role.seven._replace(base=role.seven.base + odds),
        kill=role.kill._replace(base=role.kill.base + odds),
    )


def hopeful_chance(chance: float, optimism: float) -> float:
    """What an optimist makes of a chance. What is sure or hopeless stays so."""
    return float(chance ** (2**-optimism))
