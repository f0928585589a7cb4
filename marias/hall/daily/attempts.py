"""The tables of the daily deals: their results are stored, and they are shut when done with.

A table's sheet is the truth. Its result is copied to the store after each deal, and again at each
start, so a crash between the two loses nothing. A table is shut only after that copy, and so an
attempt that has begun is always either here or in the store.
"""

from marias.games import Refusal, Rule
from marias.hall.daily.days import has_lapsed
from marias.hall.daily.plans import Attempt
from marias.hall.lobby.lobby import Lobby
from marias.hall.storage import DailyDeal, DailyPlayed, DealFinished, Store, TableClosed
from marias.hall.table import Table, TablePlan, TableReport
from marias.protocol.content import name_key
from marias.protocol.daily import DEALS_A_DAY

MAX_ATTEMPTS = 2000
"""Unfinished ones, each of which keeps a table for up to two days."""

TOO_MANY_DAILY = Rule("tooManyDaily", "too many daily deals are being played")


class Attempts:
    def __init__(self, store: Store, lobby: Lobby) -> None:
        self._store, self._lobby = store, lobby
        self.tables: dict[Attempt, Table] = {}
        self._by_table: dict[str, Attempt] = {}
        self._finished: set[Attempt] = set()
        lobby.listeners.append(self._hear)

    def restore(self) -> None:
        for table in list(self._lobby.tables.values()):
            self._adopt(table)

    def check_room(self) -> None:
        if len(self.tables) >= MAX_ATTEMPTS:
            raise Refusal(TOO_MANY_DAILY, f"at most {MAX_ATTEMPTS} on this server")

    def begin(self, plan: TablePlan) -> Table:
        table = self._lobby.open(plan)
        self._adopt(table)
        return table

    def is_unfinished(self, attempt: Attempt) -> bool:
        return attempt in self.tables and attempt not in self._finished

    def clear_away(self, today: int) -> None:
        """Shut what is finished or has lapsed, but never under a player who sits there."""
        for attempt, table in list(self.tables.items()):
            if has_lapsed(attempt.day, today) or attempt in self._finished:
                self._shut_unless_attended(table)

    def _adopt(self, table: Table) -> None:
        if attempt := Attempt.of(table.plan):
            self.tables[attempt], self._by_table[table.id] = table, attempt
            self._save(attempt)

    def _hear(self, report: TableReport) -> None:
        if (attempt := self._by_table.get(report.table)) is None:
            return
        if isinstance(report, TableClosed):
            del self.tables[attempt], self._by_table[report.table]
            self._finished.discard(attempt)
        elif isinstance(report, DealFinished):
            self._save(attempt)

    def _save(self, attempt: Attempt) -> None:
        table = self.tables[attempt]
        name, deals = table.plan.reserved[0].name, _deals(table)
        played = DailyPlayed(*attempt, name, deals, len(deals) == DEALS_A_DAY)
        if played.finished:
            self._finished.add(attempt)
        self._store.save([played], lambda: None)

    def _shut_unless_attended(self, table: Table) -> None:
        is_attended = any(session.connection for session in table.listeners)
        if not (is_attended or table.summary.closed or self._store.trouble):
            table.shut("")


def _deals(table: Table) -> tuple[DailyDeal, ...]:
    """A guest may come back in another letter case."""
    match, key = table.summary.match, name_key(table.plan.reserved[0].name)
    assert match is not None
    return tuple(
        DailyDeal(row.deal, sum(net for name, (net, _) in row.amounts if name_key(name) == key))
        for row in match.rows
    )
