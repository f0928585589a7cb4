"""Moving players between tables, so that as few as possible meet again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from random import Random

_SWAPS_WEIGHED = 12_000
"""The bound on the search, which takes some tens of milliseconds."""
_SWAPS_BEFORE_RETURN = 3
_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def moved_on(first: Sequence[Sequence[str]], rounds: int) -> list[list[str]] | None:
    """The tables so many `rounds` after the first, if each seat moves on at its own stride.

    In a small field, a draw that looks only at one round soon leaves no way to avoid a repeat.
    This movement has none for as many rounds as there are tables, but fits only a number of
    equal tables that is the order of a finite field.
    """
    count, sizes = len(first), set(map(len, first))
    if count not in (4, 5, 7) or len(sizes) > 1 or max(sizes) > count or rounds >= count:
        return None

    def origin(number: int, seat: int) -> int:
        if count == len(_TIMES_IN_GF4):
            return number ^ _TIMES_IN_GF4[seat][rounds]
        return (number + seat * rounds) % count

    seats = range(max(sizes))
    return [[first[origin(number, seat)][seat] for seat in seats] for number in range(count)]


def avoid_repeats(
    tables: list[list[str]],
    earlier: Iterable[Sequence[str]],
    turns: Mapping[str, int],
    random: Random,
    *,
    nearby: bool,
) -> list[list[str]]:
    """The best seating that was found. With `nearby`, players move as few tables as they can.

    Players swap between tables of two sizes only if they have had as many `turns` at the unusual
    size, so those stay shared out evenly.
    """
    search = _SwapSearch([list(table) for table in tables], earlier, turns)
    best, fewest = tables, sum(search.repeats.values())
    current = fewest
    recent: list[str] = []
    while fewest and search.weighed < _SWAPS_WEIGHED:
        player = random.choice([one for one, count in search.repeats.items() if count])
        partners = search.partners(player, None if nearby else random)
        swap = search.best_swap(player, (one for one in partners if one not in recent))
        # A swap that makes things worse is the only way out of a dead end.
        if swap and (swap[0] <= 0 or random.random() < 1 / (1 + 4 * swap[0])):
            current += 2 * swap[0]
            search.swap(player, swap[1])
            recent = [*recent, player][-_SWAPS_BEFORE_RETURN:]
            if current < fewest:
                best, fewest = [list(table) for table in search.tables], current
        else:
            recent = recent[1:]
    return best


class _SwapSearch:
    def __init__(
        self, tables: list[list[str]], earlier: Iterable[Sequence[str]], turns: Mapping[str, int]
    ) -> None:
        self.tables = tables
        self.weighed = 0
        self._turns = turns
        self._number = {player: number for number, table in enumerate(tables) for player in table}
        meetings = Counter(pair for table in earlier for pair in permutations(table, 2))
        self._met: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for (one, other), times in meetings.items():
            # A third meeting of two is worse than a second one of two pairs.
            self._met[one][other] = times * times
        self.repeats = {one: self._cost(one, table) for table in tables for one in table}

    def partners(self, player: str, random: Random | None) -> Iterator[str]:
        """Those whom the player may swap with: from the nearest table on, or from any."""
        home = self._number[player]
        start = random.randrange(len(self.tables)) if random else home
        self.weighed += 1 + len(self.tables) // 8
        for number in sorted(range(len(self.tables)), key=lambda one: abs(one - start)):
            alike = len(self.tables[number]) == len(self.tables[home])
            for other in self.tables[number] if number != home else ():
                if alike or self._turns.get(other, 0) == self._turns.get(player, 0):
                    yield other

    def best_swap(self, player: str, partners: Iterable[str]) -> tuple[int, str] | None:
        """The change in repeats and the partner: the first that helps, or else the least bad."""
        best = None
        for other in partners:
            self.weighed += 1
            here, there = self._table_of(player), self._table_of(other)
            after = self._cost(player, there) + self._cost(other, here)
            after -= 2 * self._met[player].get(other, 0)
            change = after - self.repeats[player] - self.repeats[other]
            if best is None or change < best[0]:
                best = change, other
            if change < 0:
                break
        return best

    def swap(self, one: str, other: str) -> None:
        here, there = self._table_of(one), self._table_of(other)
        here[here.index(one)], there[there.index(other)] = other, one
        self._number[one], self._number[other] = self._number[other], self._number[one]
        for table in (here, there):
            self.repeats.update((player, self._cost(player, table)) for player in table)

    def _table_of(self, player: str) -> list[str]:
        return self.tables[self._number[player]]

    def _cost(self, player: str, table: Sequence[str]) -> int:
        met = self._met[player]
        return sum([met[other] for other in table if other in met])
