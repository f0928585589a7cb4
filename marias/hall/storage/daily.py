"""The daily deals. A day is counted in days since 1970."""

from typing import NamedTuple, Protocol

from twisted.internet.defer import Deferred


class DayBegun(NamedTuple):
    """A day keeps the first secret that is saved for it."""

    day: int
    game: str
    secret: str


class DayBotPlayed(NamedTuple):
    """What the strong bot won in each of the day's deals, in the players' seat."""

    day: int
    game: str
    nets: tuple[int, ...]


class StoredDay(NamedTuple):
    day: int
    game: str
    secret: str
    bot_nets: tuple[int, ...] | None


class DailyDeal(NamedTuple):
    deal: str
    net: int


class DailyPlayed(NamedTuple):
    """All that a player has played of a day so far. A `finished` result never changes."""

    day: int
    game: str
    player_id: str
    name: str
    deals: tuple[DailyDeal, ...]
    finished: bool

    @property
    def total(self) -> int:
        return sum(deal.net for deal in self.deals)


class DailyPlace(NamedTuple):
    place: int
    name: str
    total: int


class DailyStanding(NamedTuple):
    """A day as one player sees it. Places go to those who finished and are not banned for ever."""

    own: DailyPlayed | None
    place: int
    """Equal totals share a place. It is 0 until the player has finished."""
    finishers: int
    leaders: list[DailyPlace]
    streak: int
    """The days in a row that the player has finished, in any game, up to this day or its eve."""
    best_streak: int
    dealt: StoredDay | None
    """Whether its group is opened or not."""


class DailyStore(Protocol):
    def daily_standing(
        self, day: int, game: str, player_id: str, most: int
    ) -> Deferred[DailyStanding]: ...
