"""What a deal costs. Every amount is the declarer's net from each defender."""

from dataclasses import dataclass, field
from typing import NamedTuple

from marias.games import Suit
from marias.games.marias_core.contract import Contract, Part, Side, Stake
from marias.games.marias_core.events import Billed, Item
from marias.games.marias_core.rules import MariasRules

HRA_RATE, QUIET_STO_RATE, STO_RATE = 1, 2, 4
QUIET_SEDMA_RATE, SEDMA_RATE = 1, 2


@dataclass
class Takings:
    """What one side has collected. Marriages are in the order announced."""

    tricks: int = 0
    trick_points: int = 0
    marriages: list[int] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.trick_points + sum(self.marriages)

    def hundred_count(self, rules: MariasRules) -> int:
        counted = self.marriages[:1] if rules.hundred_marriage == "first" else self.marriages
        return self.trick_points + max(counted, default=0)


class LastSeven(NamedTuple):
    """The trump seven fell in the last trick."""

    side: Side
    won: bool


@dataclass
class Tally:
    sides: dict[Side, Takings] = field(default_factory=lambda: {side: Takings() for side in Side})
    last_seven: LastSeven | None = None


def played_bill(
    contract: Contract, tally: Tally, rules: MariasRules, loser: Side | None = None
) -> list[Billed]:
    """The bill of a deal that was played. A `loser` loses every part, whatever the tally says."""
    main, seven, last = contract.main, contract.seven, tally.last_seven
    items = [_main_item(main, loser or _main_winner(main, tally, rules).other, tally, rules)]
    if seven is not None:
        made = loser is not seven.owner if loser else last is not None and last.won
        items.append(_seven_item(seven, made))
    elif last is not None:
        winner = last.side if last.won else last.side.other
        if winner is not loser:
            items.append(_item(Item.QUIET_SEDMA, 1, QUIET_SEDMA_RATE, winner))
    return _completed(items, contract, rules)


def is_played(contract: Contract, rules: MariasRules) -> bool:
    """Whether enough is at stake to play the cards out."""
    main, seven = contract.main, contract.seven
    if rules.play == "always" or main.part is not Part.HRA:
        return True
    if main.fleks >= min(2, rules.max_flek):
        return True
    if seven is None:
        return rules.play == "flek" and main.fleks == 1
    if seven.owner is Side.DEFENCE or seven.fleks:
        return True
    return rules.play == "flek" and main.fleks == 0


def unplayed_bill(contract: Contract, rules: MariasRules) -> list[Billed]:
    """The hra goes to whoever had the last word on it, and a sedma counts as made."""
    main = contract.main
    items = [_item(Item.HRA, main.multiplier, HRA_RATE, main.doubler.other)]
    if contract.seven is not None:
        items.append(_seven_item(contract.seven, made=True))
    return _completed(items, contract, rules)


def _main_winner(main: Stake, tally: Tally, rules: MariasRules) -> Side:
    own, other = tally.sides[main.owner], tally.sides[main.owner.other]
    match main.part:
        case Part.STO:
            made = own.hundred_count(rules) >= 100
        case Part.BETL:
            made = own.tricks == 0
        case Part.DURCH:
            made = other.tricks == 0
        case _:
            made = own.total > other.total
    return main.owner if made else main.owner.other


def _main_item(main: Stake, loser: Side, tally: Tally, rules: MariasRules) -> Billed:
    winner = loser.other
    won, lost = tally.sides[winner], tally.sides[loser]
    match main.part:
        case Part.BETL:
            item, rate = Item.BETL, rules.betl
        case Part.DURCH:
            item, rate = Item.DURCH, rules.durch
        case Part.STO:
            item = Item.STO if main.owner is Side.DECLARER else Item.STO_PROTI
            if winner is main.owner:
                rate = STO_RATE * _scale(won.total - 90, rules)
            else:
                rate = STO_RATE * _scale(
                    100 - lost.hundred_count(rules) + sum(won.marriages), rules
                )
        case _ if won.total >= 100:
            item, rate = Item.QUIET_STO, QUIET_STO_RATE * _scale(won.total - 90, rules)
        case _:
            item, rate = Item.HRA, HRA_RATE
    return _item(item, main.multiplier, rate, winner)


def _seven_item(seven: Stake, made: bool) -> Billed:
    item = Item.SEDMA if seven.owner is Side.DECLARER else Item.SEDMA_PROTI
    return _item(item, seven.multiplier, SEDMA_RATE, seven.owner if made else seven.owner.other)


def _scale(points: int, rules: MariasRules) -> int:
    # Only a forfeit can win or lose a hundred by less than one step.
    steps = max(1, points // 10)
    return 1 << (steps - 1) if rules.hundred_scale == "doubling" else steps


def _item(item: Item, multiplier: int, rate: int, winner: Side) -> Billed:
    amount = multiplier * rate
    return Billed(item, multiplier, amount if winner is Side.DECLARER else -amount)


def _completed(items: list[Billed], contract: Contract, rules: MariasRules) -> list[Billed]:
    """Red trumps double the sum, and then the limit clips it."""
    if contract.trumps is Suit.CERVENE:
        items.append(Billed(Item.RED, 2, net(items)))
    amount = net(items)
    if rules.limit is not None and abs(amount) > rules.limit:
        items.append(Billed(Item.LIMIT, 1, (rules.limit if amount > 0 else -rules.limit) - amount))
    return items


def net(bill: list[Billed]) -> int:
    return sum(item.amount for item in bill)
