"""Who pays whom at the end of a match.

Players whose balances cancel out settle among themselves with one payment fewer than there are
of them. So the fewest payments come from splitting everyone into the most such groups.
"""

import functools
from collections.abc import Iterator, Mapping

MOST_PLAYERS = 12
"""In one match, leavers included. The search looks at every subset of them."""

Payment = tuple[str, str, int]
"""The payer, the payee and the units."""


def fewest_payments(balances: Mapping[str, int]) -> list[Payment]:
    """The balances sum to zero."""
    names = [name for name, balance in balances.items() if balance]
    payments: list[Payment] = []
    for group in _most_groups([balances[name] for name in names]):
        payments += _within({n: balances[n] for bit, n in enumerate(names) if group >> bit & 1})
    return payments


def _most_groups(balances: list[int]) -> tuple[int, ...]:
    """Each group is a set of bits, one for each balance."""
    sums = [0]
    for balance in balances:
        sums += [total + balance for total in sums]
    even = [group for group, total in enumerate(sums) if total == 0]

    @functools.cache
    def split(rest: int) -> tuple[int, ...]:
        lowest = rest & -rest
        with_lowest = (group for group in even if group & lowest and group & rest == group)
        return max(((group, *split(rest ^ group)) for group in with_lowest), key=len, default=())

    return split(len(sums) - 1)


def _within(balances: dict[str, int]) -> Iterator[Payment]:
    while any(balances.values()):
        payer, payee = (pick(balances, key=balances.__getitem__) for pick in (min, max))
        units = min(-balances[payer], balances[payee])
        balances[payer] += units
        balances[payee] -= units
        yield payer, payee, units


def as_debts(amounts: Mapping[str, int]) -> Mapping[str, int]:
    """A point that nobody has paid for, as for a win in Mau-Mau, is owed by each of the others."""
    if not (unpaid := sum(amounts.values())):
        return amounts
    return {name: len(amounts) * amount - unpaid for name, amount in amounts.items()}
