"""The table at which one player gets a day's deals."""

from typing import NamedTuple, Self

from marias.hall.daily.days import read_day, written
from marias.hall.storage import Seal, day_group
from marias.hall.table import Reservation, SharedDeals, TablePlan
from marias.plugin import GamePlugin
from marias.protocol.commands import Level
from marias.protocol.daily import DEALS_A_DAY, day_of, owner_for
from marias.protocol.terms import MatchTerms, Terms


class Attempt(NamedTuple):
    """A player has one for each day and game."""

    day: int
    game: str
    player_id: str

    @classmethod
    def of(cls, plan: TablePlan) -> Self | None:
        day = day_of(plan.owner)
        return cls(read_day(day), plan.game, plan.reserved[0].player) if day else None


def daily_plan(
    plugin: GamePlugin, day: int, secret: str, player: Reservation, play: str
) -> TablePlan:
    """The game's usual rules, since the operator's house rules could change in mid-day."""
    game = plugin.game
    rules = game.rules.parse()
    bots = [Reservation("", level=Level.STRONG)] * (rules.seats - 1)
    return TablePlan(
        game.name,
        rules.settings(),
        Terms(private=True).settings(),
        match=MatchTerms(deals=DEALS_A_DAY).named(),
        reserved=(player, *bots),
        owner=owner_for(written(day)),
        shared=SharedDeals(secret, Seal(day_group(day, game.name), open_to_players=True)),
        play=play,
        own_pace=True,
    )
