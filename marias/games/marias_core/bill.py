"""What a deal costs. Every amount is the declarer's net from each defender."""

from dataclasses import dataclass, field
from typing import NamedTuple

from marias.games import Suit
from marias.games.marias_core.contract import Contract, Part, Side, Stake
from marias.games.marias_core.events import Billed, Item
from marias.games.marias_core.rules import MariasRules

DVE_SEDMY_RATE = 40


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
    dve_sedmy_made: bool = False


def played_bill(
    contract: Contract, tally: Tally, rules: MariasRules, loser: Side | None = None
) -> list[Billed]:
    """The bill of a deal that was played. A `loser` loses every part, whatever the tally says."""
    last = tally.last_seven
    items = [
        _stake_item(stake, loser.other if loser else _winner(stake, tally, rules), tally, rules)
        for stake in contract.stakes
    ]
    if last is not None and not contract.announced_sevens:
        winner = last.side if last.won else last.side.other
        if winner is not loser:
            items.append(_item(Item.QUIET_SEDMA, 1, rules.quiet_sedma, winner))
    return completed(items, contract, rules)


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
    items = [_item(Item.HRA, main.multiplier, rules.hra, main.doubler.other)]
    if contract.seven is not None:
        items.append(_item(Item.SEDMA, 1, rules.sedma, Side.DECLARER))
    return completed(items, contract, rules)


def _winner(stake: Stake, tally: Tally, rules: MariasRules) -> Side:
    own, other = tally.sides[stake.owner], tally.sides[stake.owner.other]
    match stake.part:
        case Part.HRA:
            made = own.total > other.total
        case Part.STO:
            made = own.hundred_count(rules) >= 100
        case Part.SEDMA:
            made = tally.last_seven == LastSeven(stake.owner, won=True)
        case Part.DVE_SEDMY:
            made = tally.dve_sedmy_made
        case Part.BETL:
            made = own.tricks == 0
        case Part.DURCH:
            made = other.tricks == 0
    return stake.owner if made else stake.owner.other


def _stake_item(stake: Stake, winner: Side, tally: Tally, rules: MariasRules) -> Billed:
    won, lost = tally.sides[winner], tally.sides[winner.other]
    proti = stake.owner is Side.DEFENCE
    match stake.part:
        case Part.HRA if won.total >= 100:
            item, rate = Item.QUIET_STO, rules.quiet_sto * _scale(won.total - 90, rules)
        case Part.HRA:
            item, rate = Item.HRA, rules.hra
        case Part.STO:
            short = 100 - lost.hundred_count(rules)
            if rules.lost_sto_marriages:
                short += sum(won.marriages)
            steps = _scale(won.total - 90 if winner is stake.owner else short, rules)
            item, rate = Item.STO_PROTI if proti else Item.STO, rules.sto * steps
        case Part.SEDMA:
            item, rate = Item.SEDMA_PROTI if proti else Item.SEDMA, rules.sedma
        case Part.DVE_SEDMY:
            item, rate = Item.DVE_SEDMY, DVE_SEDMY_RATE
        case Part.BETL:
            item, rate = Item.BETL, rules.betl
        case Part.DURCH:
            item, rate = Item.DURCH, rules.durch
    return _item(item, stake.multiplier, rate, winner)


def _scale(points: int, rules: MariasRules) -> int:
    # Only a forfeit can win or lose a hundred by less than one step.
    steps = max(1, points // 10)
    return 1 << (steps - 1) if rules.hundred_scale == "doubling" else steps


def _item(item: Item, multiplier: int, rate: int, winner: Side) -> Billed:
    amount = multiplier * rate
    return Billed(item, multiplier, amount if winner is Side.DECLARER else -amount)


def completed(items: list[Billed], contract: Contract, rules: MariasRules) -> list[Billed]:
    """Red trumps may double the sum, and then the limit clips it."""
    if rules.red_doubles and contract.trumps is Suit.CERVENE:
        items.append(Billed(Item.RED, 2, net(items)))
    amount = net(items)
    if rules.limit is not None and abs(amount) > rules.limit:
        items.append(Billed(Item.LIMIT, 1, (rules.limit if amount > 0 else -rules.limit) - amount))
    return items


def net(bill: list[Billed]) -> int:
    return sum(item.amount for item in bill)
