"""Who opened which table, so that no player and no address can fill the hall with them."""

from marias.games import Refusal, Rule
from marias.hall.limits.groups import Groups
from marias.hall.limits.quotas import Quotas
from marias.hall.players.session import Session
from marias.hall.table import Table
from marias.protocol.commands import Level

MAX_LEFT_BEHIND = 10
MAX_TABLES_AN_ADDRESS = 200
MAX_STRONG_TABLES_AN_ADDRESS = 80
"""One seat of a table thinks at a time, so it is tables that take the processor."""

LEFT_BEHIND = Rule("leftBehind", "bots are still playing at too many tables that you have left")
TOO_MANY_TABLES = Rule("tooManyTables", "too many tables are open from your address")
TOO_MANY_STRONG = Rule("tooManyStrong", "too many strong bots are playing for your address")


class TableQuotas:
    def __init__(self, quotas: Quotas) -> None:
        self._quotas = quotas
        self._founders: dict[Table, tuple[str, str | None]] = {}
        self._by_name: Groups[Table] = Groups()
        self._by_household: Groups[Table] = Groups()

    def check_may_open(self, founder: Session) -> None:
        if sum(map(_is_left_to_bots, self._by_name.of(founder.key))) >= MAX_LEFT_BEHIND:
            raise Refusal(LEFT_BEHIND)
        held = self._by_household.of(founder.calling_from)
        if len(held) >= MAX_TABLES_AN_ADDRESS * self._quotas.scale:
            raise Refusal(TOO_MANY_TABLES)

    def check_may_seat_strong_bot(self, table: Table) -> None:
        if table in self._founders and not _has_strong_bot(table):
            held = self._by_household.of(self._founders[table][1])
            if sum(map(_has_strong_bot, held)) >= MAX_STRONG_TABLES_AN_ADDRESS * self._quotas.scale:
                raise Refusal(TOO_MANY_STRONG)

    def opened(self, table: Table, founder: Session) -> None:
        name, household = self._founders[table] = founder.key, founder.calling_from
        self._by_name.add(name, table)
        self._by_household.add(household, table)

    def closed(self, table: Table) -> None:
        name, household = self._founders.pop(table, (None, None))
        self._by_name.remove(name, table)
        self._by_household.remove(household, table)


def _is_left_to_bots(table: Table) -> bool:
    summary = table.summary
    return not (summary.is_adjourned or any(one.is_person for one in summary.booked.values()))


def _has_strong_bot(table: Table) -> bool:
    return any(seat.level is Level.STRONG for seat in table.summary.booked.values())
