"""Who sits with whom in a round. All chance comes from the `Random` that is passed in.

A round is seated in three steps: how large the tables are, who sits at the tables of the unusual
size, and who sits together. The last step starts from a draw, or from the standings, and swaps
players while that makes fewer of them meet again. So where both cannot be had, an even share of
the unusual tables comes before meeting new players.
"""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from marias.games import Refusal, Rule, Rules
from marias.games.game import AnyGame
from marias.hall.tournaments.repeats import avoid_repeats, moved_on
from marias.protocol.tournament_terms import SeatingMethod

CANNOT_SEAT = Rule("cannotSeat", "this many players cannot be seated at the tables of this game")

_LARGEST_TABLE = 12


class TableSizes(NamedTuple):
    usual: int
    allowed: tuple[int, ...]

    @classmethod
    def of(cls, game: AnyGame, rules: Rules) -> "TableSizes":
        """The rules' `seats` are the usual size, and any other that they permit is allowed."""
        sizes = range(max(2, game.fewest_players or 0), max(_LARGEST_TABLE, rules.seats) + 1)
        allowed = tuple(size for size in sizes if _permits(rules, size))
        return cls(max(rules.seats, min(allowed, default=0)), allowed)

    def split(self, players: int) -> list[int] | None:
        """The size of each table, as near to the usual one as can be. `None` if there is no way."""
        near = players // self.usual
        counts = (count for count in (near, near + 1) if count)
        splits = [[(players + i) // count for i in range(count)] for count in counts]
        possible = [split for split in splits if set(split) <= set(self.allowed)]
        return min(possible, key=self._unusualness, default=None)

    def bots_needed(self, players: int) -> int:
        """How many must be added so that everyone can be seated."""
        return next(more for more in range(self.usual + 1) if self.split(players + more))

    def check(self, players: int) -> None:
        """Raises `Refusal` for a field in which somebody would have no seat."""
        if not self.split(players):
            sizes = ", ".join(map(str, self.allowed)) or "1"
            more = f"; {self.bots_needed(players)} more needed" if self.allowed else ""
            raise Refusal(CANNOT_SEAT, f"{players} (a table seats {sizes}{more})")

    def _unusualness(self, split: Sequence[int]) -> tuple[int, int]:
        gaps = [abs(size - self.usual) for size in split]
        return max(gaps), sum(gaps)


class RoundSeating(NamedTuple):
    tables: tuple[tuple[str, ...], ...]
    """The players of each table, in the order in which they sit."""
    resting: tuple[str, ...] = ()
    """Those for whom no table could be made."""


def seat_round(
    players: Sequence[str],
    sizes: TableSizes,
    method: SeatingMethod,
    earlier: Sequence[RoundSeating],
    random: Random,
) -> RoundSeating:
    """Seat `players`, who are in the order of the standings. The first round is always drawn.

    If not all can be seated, as few as possible rest, and they take turns at that.
    """
    by_standings = method is SeatingMethod.STANDINGS and bool(earlier)
    order = list(players) if by_standings else random.sample(players, len(players))
    seated = next((count for count in range(len(order), 0, -1) if sizes.split(count)), 0)
    rested = Counter(player for past in earlier for player in past.resting)
    order, resting = _take_turns(order, len(order) - seated, rested)

    split = sizes.split(seated) or []
    at_unusual = Counter(
        player
        for past in earlier
        for table in past.tables
        if len(table) != sizes.usual
        for player in table
    )
    unusual = [size for size in split if size != sizes.usual]
    ordinary, others = _take_turns(order, sum(unusual), at_unusual)
    tables = _cut(ordinary, [sizes.usual] * split.count(sizes.usual)) + _cut(others, unusual)

    if by_standings:
        rank = {player: index for index, player in enumerate(order)}
        tables.sort(key=lambda table: rank[table[0]])
    elif method is SeatingMethod.FRESH and earlier and not unusual:
        planned = moved_on(earlier[0].tables, len(earlier)) or []
        if {player for table in planned for player in table} == set(order):
            tables = planned
    if method is not SeatingMethod.RANDOM:
        past_tables = [table for past in earlier for table in past.tables]
        tables = avoid_repeats(tables, past_tables, at_unusual, random, nearby=by_standings)
    shuffled = (tuple(random.sample(table, len(table))) for table in tables)
    return RoundSeating(tuple(shuffled), tuple(resting))


def _permits(rules: Rules, seats: int) -> bool:
    try:
        rules.declared()["seats"].read(str(seats))
        dataclasses.replace(rules, seats=seats)
    except Refusal:
        return False
    return True


def _take_turns(order: list[str], count: int, turns: Counter[str]) -> tuple[list[str], list[str]]:
    """The others, and the `count` who have had the fewest turns. Of equals, the last go first."""
    last_first = order[::-1]
    chosen = set(sorted(last_first, key=turns.__getitem__)[:count])
    return [one for one in order if one not in chosen], [one for one in order if one in chosen]


def _cut(players: list[str], sizes: Sequence[int]) -> list[list[str]]:
    rest = iter(players)
    return [[next(rest) for _ in range(size)] for size in sizes]
