"""How strong a hand is in a game with trumps."""

from collections.abc import Collection
from typing import NamedTuple

from marias.games import Card, Rank, Suit


class Features(NamedTuple):
    """What a player counts in a hand. The same record holds the weight of each."""

    base: float
    trumps: float
    trump_eso: float
    trump_ten: float
    trump_courts: float
    esa: float
    backed_tens: float
    """Plain tens with their eso."""
    guarded_tens: float
    bare_tens: float
    kings: float
    voids: float
    singletons: float

    def weigh(self, weights: "Features") -> float:
        return sum(count * weight for count, weight in zip(self, weights, strict=True))


def length(cards: Collection[Card], suit: Suit) -> int:
    return sum(card.suit is suit for card in cards)


def features(hand: Collection[Card], trumps: Suit) -> Features:
    suits: dict[Suit, list[Rank]] = {suit: [] for suit in Suit}
    for suit, rank in hand:
        suits[suit].append(rank)
    own = suits.pop(trumps)
    plain = suits.values()
    tens = [ranks for ranks in plain if Rank.TEN in ranks]
    backed = sum(Rank.ESO in ranks for ranks in tens)
    bare = sum(len(ranks) == 1 for ranks in tens)
    return Features(
        base=1,
        trumps=len(own),
        trump_eso=Rank.ESO in own,
        trump_ten=Rank.TEN in own,
        trump_courts=(Rank.KRAL in own) + (Rank.SVRSEK in own),
        esa=sum(Rank.ESO in ranks for ranks in plain),
        backed_tens=backed,
        guarded_tens=len(tens) - backed - bare,
        bare_tens=bare,
        kings=sum(Rank.KRAL in ranks for ranks in plain),
        voids=sum(not ranks for ranks in plain),
        singletons=sum(len(ranks) == 1 for ranks in plain),
    )


class Role(NamedTuple):
    """How to weigh a hand in one place at the table."""

    points: Features
    """For the trick points of the hand's side."""
    seven: Features
    """For the log-odds of making a sedma."""
    kill: Features
    """For the log-odds of beating an opponent's sedma."""
    marriages_against: float
    """The chance that a marriage out of the hand is the opponents', less that it is a partner's."""
