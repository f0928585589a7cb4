"""What `strong` wins in the players' seat, found once for each day and game."""

from functools import partial

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.logger import Logger

from marias.hall.daily.plans import daily_plan
from marias.hall.limits.shares import asked_by
from marias.hall.services import Services
from marias.hall.storage import DayBotPlayed, StoredDay, saved
from marias.hall.table import Reservation, TablePlan, rehearse
from marias.plugin import GamePlugin
from marias.protocol.daily import DEALS_A_DAY

BUSY_SECONDS = 5
"""How long it waits when the queue of reviews is full."""

_PLAYER = Reservation("player", "player")


class BotResults:
    """Each deal is a job of its own, so that a player's review waits for one deal at most."""

    _log = Logger()

    def __init__(self, services: Services) -> None:
        self._services = services
        self._started: set[tuple[int, str]] = set()

    def ensure(self, dealt: StoredDay) -> None:
        if dealt.bot_nets is None and (dealt.day, dealt.game) not in self._started:
            self._started.add((dealt.day, dealt.game))
            # The whole server is served by it, so the first player's address does not pay.
            with asked_by(None):
                measured = Deferred.fromCoroutine(self._measure(dealt))
            measured.addErrback(partial(self._log.failure, "The strong bot failed at a daily deal"))

    async def _measure(self, dealt: StoredDay) -> None:
        services, nets = self._services, []
        plugin = services.catalog[dealt.game]
        plan = daily_plan(plugin, dealt.day, dealt.secret, _PLAYER, "strong")
        for number in range(1, DEALS_A_DAY + 1):
            while not services.reviewing.has_room:
                await deferLater(services.clock, BUSY_SECONDS)
            nets.append(await services.reviewing.run(partial(_net, plugin, plan, number)))
        await saved(services.store, DayBotPlayed(dealt.day, dealt.game, tuple(nets)))


def _net(plugin: GamePlugin, plan: TablePlan, number: int, _effort: float) -> int:
    return rehearse(plugin, plan, number).payments[_PLAYER.name]
