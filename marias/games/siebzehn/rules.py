"""The options of Siebzehn und Vier, and what a hand is worth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from marias.games import Card, Choice, Number, Rank, Rules, option

TARGET = 21

_VALUES = {
    "classic": dict(zip(Rank, (7, 8, 9, 10, 2, 3, 4, 11), strict=True)),
    "oko": dict(zip(Rank, (7, 8, 9, 10, 1, 1, 2, 11), strict=True)),
}


@dataclass(frozen=True)
class SiebzehnRules(Rules):
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {
        "oko": {"two_aces_pay": 3, "banker_card": "open", "bank_rounds": 5},
    }

    preset: str = option(
        "classic", Choice(*_VALUES), "The card values, and the set of rules to start from"
    )
    seats: int = option(4, Number(2, 6), "Players at the table")
    ties: str = option(
        "bank", Choice("bank", "push"), "Whether a tie goes to the bank or returns the stake"
    )
    two_aces_pay: int = option(1, Number(1, 10), "How many stakes two aces win")
    banker_card: str = option(
        "hidden", Choice("hidden", "open"), "How the banker's first card is dealt"
    )
    bank_rounds: int = option(3, Number(1, 20), "Rounds until the bank passes on")

    def total(self, cards: Iterable[Card]) -> int:
        values = _VALUES[self.preset]
        return sum(values[card.rank] for card in cards)

    def is_bust(self, cards: Sequence[Card]) -> bool:
        return self.total(cards) > TARGET and not is_two_aces(cards)


def is_two_aces(cards: Sequence[Card]) -> bool:
    return [card.rank for card in cards] == [Rank.ESO, Rank.ESO]
