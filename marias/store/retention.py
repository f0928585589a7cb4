"""Deleting old deals, matches, tournaments and daily results, a few at a time.

Statistics, ratings and streaks stay.
"""

import time
from collections.abc import Callable

from twisted.application.service import Service
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from marias.clock import Timer
from marias.store import daily, matches, tournaments
from marias.store.connection import (
    Database,
    WritableDatabase,
    delete_serials,
    transaction,
)
from marias.store.seals import DEAL_IS_SEALED
from marias.store.sql_store import SqlStore

DEALS_A_BATCH = 100
"""A move waits for at most one batch."""
SECONDS_BETWEEN_BATCHES = 0.05
SECONDS_BETWEEN_SWEEPS = 60
SECONDS_A_DAY = 24 * 60 * 60


class Retention(Service):
    """`keep_days` is asked before every batch, so a reload takes effect at once."""

    _log = Logger()

    def __init__(
        self,
        clock: IReactorTime,
        store: SqlStore,
        keep_days: Callable[[], int | None],
        wall_time: Callable[[], float] = time.time,
    ) -> None:
        self._store, self._keep_days, self._wall_time = store, keep_days, wall_time
        self._timer = Timer(clock, self._prune)
        self._after = 0

    def startService(self) -> None:
        super().startService()  # type: ignore[no-untyped-call]
        self._go_on(None)

    def stopService(self) -> None:
        super().stopService()  # type: ignore[no-untyped-call]
        self._timer.stop()

    def _go_on(self, after: int | None) -> None:
        """With the deals after this serial, or else with a new sweep."""
        if self.running:
            pause = SECONDS_BETWEEN_SWEEPS if after is None else SECONDS_BETWEEN_BATCHES
            self._after = after or 0
            self._timer.start(pause)

    def _prune(self) -> None:
        days, now, after = self._keep_days(), int(self._wall_time()), self._after
        if days is None or self._store.trouble is not None:
            self._go_on(None)
            return
        oldest = now - days * SECONDS_A_DAY
        batch = self._store.between_commits(lambda database: _delete(database, after, oldest, now))
        batch.addErrback(self._failed).addCallback(self._go_on)

    def _failed(self, why: Failure) -> None:
        if why.check(self._store.database_error):
            self._log.warn("Old deals stay for now: {cause}", cause=why.value)
        else:
            self._log.failure("Old deals stay for now", why)


def _delete(database: WritableDatabase, after: int, oldest: int, now: int) -> int | None:
    """One batch. Returns the serial to go on after, or `None` at the deals that stay."""
    with transaction(database):
        if (
            matches.delete_oldest(database, oldest, DEALS_A_BATCH)
            or tournaments.delete_oldest(database, oldest)
            or daily.delete_oldest(database, oldest // SECONDS_A_DAY, DEALS_A_BATCH)
        ):
            return after
        return _delete_deals(database, after, oldest, now)


def _delete_deals(database: Database, after: int, oldest: int, now: int) -> int | None:
    # SQLite numbers a row after the highest, so the newest deal stays to keep serials unique.
    deals = database.execute(
        f"""SELECT serial, ended, sealed_by IS NOT NULL OR {DEAL_IS_SEALED} FROM deals
        WHERE serial > :after AND serial < (SELECT max(serial) FROM deals)
        ORDER BY serial LIMIT :most""",
        {"after": after, "most": DEALS_A_BATCH},
    ).fetchall()
    expired = [serial for serial, ended, sealed in deals if ended < oldest and not sealed]
    delete_serials(database, ("players_deals", "grouped_deals", "deals"), expired)
    # Serials follow the time. Deals that a wrong clock dated ahead must not hide those behind them.
    if all(oldest <= ended <= now for _, ended, _ in deals):
        return None
    return int(deals[-1][0])
