"""What `strong` wins in the players' seat, found once for each day and game."""

from functools import partial

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from marias.hall.daily.plans import daily_plan
from marias.hall.limits.shares import asked_by
from marias.hall.services import Services
from marias.hall.storage import DayBotPlayed, StoredDay, saved
from marias.hall.table import Reservation, rehearse
from marias.protocol.daily import DEALS_A_DAY

_PLAYER = Reservation("player", "player")


class BotResults:
    """Its moves take turns with the reviews, so that they hold up no table."""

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
        think = partial(services.reviewing.run_fully, plugin=plugin)
        for number in range(1, DEALS_A_DAY + 1):
            record = await rehearse(plugin, plan, number, think)
            nets.append(record.payments[_PLAYER.name])
        await saved(services.store, DayBotPlayed(dealt.day, dealt.game, tuple(nets)))
