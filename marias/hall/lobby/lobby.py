"""The tables: opening, finding and restoring them."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from twisted.internet.defer import Deferred, succeed
from twisted.logger import Logger

from marias.games import Refusal, Rule, Rules, Seat, Text
from marias.games.spelling import fold
from marias.hall.codes import new_code
from marias.hall.limits.quotas import Quotas
from marias.hall.lobby.adjourned import AdjournedMatches
from marias.hall.lobby.listing import TableListing
from marias.hall.lobby.offers import Offers
from marias.hall.lobby.table_quotas import TableQuotas
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.storage import NumbersIssued, StoredTable, TableClosed, check_saving
from marias.hall.table import (
    Admission,
    DealSource,
    RetryPoint,
    Table,
    TableHooks,
    TablePlan,
    TableReport,
)
from marias.plugin import GamePlugin
from marias.protocol.commands import Level
from marias.protocol.replies import TermOffered
from marias.protocol.terms import MatchTerms, Terms, split_off_match
from marias.records.record import DealRecord

CLASSIC_SEATS = 3
QUICK_MATCH_CLOCK = 60
MOST_TABLES_TRIED = 200
"""A quick match looks only at the newest tables with room."""
BOT_NAME = re.compile(r"robot-([0-9]+)")

NO_SUCH_GAME = Rule("noSuchGame", "this server has no such game")
NO_SUCH_TABLE = Rule("noSuchTable", "there is no such table")
DRAINING = Rule("draining", "the server is about to stop, so nothing new can begin")


class Lobby:
    _log = Logger()

    def __init__(
        self,
        services: Services,
        is_registered: Callable[[str], bool],
        find_session: Callable[[str], Session | None],
        quotas: Quotas,
    ) -> None:
        self._services, self._catalog, self._find_session = services, services.catalog, find_session
        self._hooks = TableHooks(is_registered, self.new_bot_name, self._on_report)
        self.tables: dict[str, Table] = {}
        self.listeners: list[Callable[[TableReport], None]] = []
        """They hear every table's reports. A table that has closed is gone by then."""
        self.listing = TableListing(services.clock)
        self.adjourned = AdjournedMatches(quotas)
        self.offers = Offers(services)
        self.draining = False
        self._table_quotas = TableQuotas(quotas)
        self._with_room: dict[str, dict[Table, None]] = defaultdict(dict)
        """Public tables, by their game."""
        self._resumable: set[Table] = set()
        self._issued = NumbersIssued()

    def restore(self, stored_tables: Sequence[StoredTable], issued: NumbersIssued) -> None:
        for stored in stored_tables:
            id_ = stored.checkpoint.table
            with self._log.failuresHandled("Table {id} stays stored, but cannot be opened", id=id_):
                self.tables[id_] = Table.restore(stored, self._services, self._hooks)
        # Store format 5 kept no count of bots, but some may still be seated.
        bots = filter(None, map(BOT_NAME.fullmatch, self._bot_names()))
        self._issued = issued._replace(bots=max([issued.bots, *(int(bot[1]) for bot in bots)]))
        for table in list(self.tables.values()):
            self._table_changed(table)
            table.reopen(self._find_session)

    def open(self, plan: TablePlan) -> Table:
        """A table to which nobody has come yet."""
        self.check_not_draining()
        check_saving(self._services.store)
        private = Terms.parse(plan.terms).private
        id_ = new_code(self._services.random, self.tables) if private else self._new_table_number()
        table = self.tables[id_] = Table.open(id_, plan, self._services, self._hooks)
        if plan.reserved:
            self._table_changed(table)
        elif not private:
            self._with_room[plan.game][table] = None
        return table

    def create(self, session: Session, game: str, options: Sequence[str]) -> Deferred[None]:
        plugin = self.plugin(game)
        match, others = split_off_match(self.offers.expanded(plugin, options))
        return self._open_for(session, _plan(plugin, *self.offers.read(plugin, others), match))

    def retry(self, session: Session, record: DealRecord, seat: Seat, step: int) -> Deferred[None]:
        """Open a table at a decision of a deal that this player played in that seat."""
        game = self.plugin(record.game).game
        retry = RetryPoint.of(record, game, session.player_id, seat, step)
        terms = Terms(private=True, hints=True).settings()
        return self._open_for(session, TablePlan(game.name, record.rules, terms, retry=retry))

    def quick_match(self, session: Session, game: str) -> Deferred[None]:
        """Join the fullest public table of this game that has room, or open one."""
        plugin = self.plugin(game)
        # A classic client cannot be shown the clock that comes with a matched player.
        if tables := list(self._open_to(session, plugin, Admission.OPEN)):
            self.check_not_draining()
            fullest = min(tables, key=lambda table: table.rules.seats - len(table.summary.booked))
            return fullest.sit(session, matched=True)
        plan = _plan(plugin, self.offers.rules(plugin), Terms(clock=QUICK_MATCH_CLOCK))
        return self._open_for(session, plan)

    def seat_classic(self, session: Session) -> Deferred[None]:
        plugin = self.plugin(self._services.config.classic_game)
        if table := next(self._open_to(session, plugin, Admission.IN_ORDER), None):
            return self.join(session, table)
        rules = self.offers.rules(plugin, [f"seats={CLASSIC_SEATS}"])
        # A classic table lasts only as long as its connections, which have their own limit.
        return self._open_for(
            session, _plan(plugin, rules, Terms()).for_classic_clients(), limited=False
        )

    def join(self, session: Session, table: Table) -> Deferred[None]:
        self.check_not_draining()
        return table.sit(session)

    def bring(self, session: Session, table: Table) -> Deferred[None]:
        """Take a player from wherever they are to their reserved seat, if it is still theirs."""
        is_here = self._find_session(session.name) is session
        if not (is_here and table.keeps_seat_for(session)) or self._sits_at(session, table):
            return succeed(None)
        former = self.table_of(session)
        if former is not None and (left := former.leave(session)) is not None:
            return left.addCallback(lambda _: self.bring(session, table))
        return table.step_in(session)

    def add_bot(self, table: Table, level: Level, seat: int | None) -> Deferred[None]:
        if table.plugin.nearest_level(level) is Level.STRONG:
            self._table_quotas.check_may_seat_strong_bot(table)
        return table.add_bot(level, seat)

    @property
    def has_resumable_seat(self) -> bool:
        return bool(self._resumable)

    def check_not_draining(self) -> None:
        if self.draining:
            raise Refusal(DRAINING)

    def table(self, id_: str) -> Table:
        if fold(id_) not in self.tables:
            raise Refusal(NO_SUCH_TABLE, id_[:20])
        return self.tables[fold(id_)]

    def table_of(self, session: Session) -> Table | None:
        return None if session.table_id is None else self.tables.get(session.table_id)

    def plugin(self, game: str) -> GamePlugin:
        if fold(game) not in self._catalog:
            raise Refusal(NO_SUCH_GAME, f"{game[:20]} (known: {', '.join(self._catalog)})")
        return self._catalog[fold(game)]

    def list_tables(self, session: Session) -> None:
        self.listing.show(session)

    def offer_games(self, session: Session) -> None:
        for setting, (_, kind, about) in zip(
            MatchTerms().settings(), MatchTerms.declared().values(), strict=True
        ):
            key, _, default = setting.partition("=")
            session.tell(TermOffered(key, default, ",".join(kind.allowed), Text(about)))
        session.send(self.offers.text())

    def new_bot_name(self) -> str:
        numbers = itertools.count(self._issued.bots + 1)
        number = next(n for n in numbers if self._find_session(f"robot-{n}") is None)
        self._note_issued(self._issued._replace(bots=number))
        return f"robot-{number}"

    def is_bots_name(self, key: str) -> bool:
        """Whether a bot has that name, or may have had it."""
        bot = BOT_NAME.fullmatch(key)
        return bot is not None and int(bot[1]) <= self._issued.bots

    def _sits_at(self, session: Session, table: Table) -> bool:
        return session.seated and session.table_id == table.id

    def _open_for(self, host: Session, plan: TablePlan, limited: bool = True) -> Deferred[None]:
        self.check_not_draining()
        if limited:
            self._table_quotas.check_may_open(host)
        table = self.open(plan)
        self._table_quotas.opened(table, host)
        return table.sit(host)

    def _open_to(self, session: Session, plugin: GamePlugin, how: Admission) -> Iterator[Table]:
        newest = itertools.islice(reversed(self._with_room[plugin.game.name]), MOST_TABLES_TRIED)
        for table in reversed(list(newest)):
            if (
                table.plan.admission is how
                and not table.match_terms.is_match
                and table.summary.is_attended
                and table.has_seat_for(session)
            ):
                yield table

    def _on_report(self, report: TableReport) -> None:
        table = self.tables[report.table]
        if isinstance(report, TableClosed):
            del self.tables[table.id]
            self._table_quotas.closed(table)
        self._table_changed(table)
        for listener in self.listeners:
            with self._log.failuresHandled("A report of table {id} was not taken", id=table.id):
                listener(report)

    def _table_changed(self, table: Table) -> None:
        summary, with_room = table.summary, self._with_room[table.plan.game]
        seated = summary.seating.values()
        is_full = table.plan.reserved or len(seated) == table.rules.seats
        if summary.closed or table.terms.private or is_full:
            with_room.pop(table, None)
        else:
            with_room[table] = None
        if not summary.closed and any(one.is_person and not one.classic for one in seated):
            self._resumable.add(table)
        else:
            self._resumable.discard(table)
        self.listing.note_change(table)
        self.adjourned.note_change(table)

    def _new_table_number(self) -> str:
        self._note_issued(self._issued._replace(tables=self._issued.tables + 1))
        return str(self._issued.tables)

    def _note_issued(self, issued: NumbersIssued) -> None:
        """It is saved before the entry that uses the number, so no number is ever told twice."""
        self._issued = issued
        self._services.store.save([issued], lambda: None)

    def _bot_names(self) -> Iterator[str]:
        for table in self.tables.values():
            yield from (seat.name for seat in table.summary.booked.values() if seat.level)


def _plan(
    plugin: GamePlugin, rules: Rules, terms: Terms, match: MatchTerms | None = None
) -> TablePlan:
    deals = DealSource.PREPARED if plugin.game.prepared_sizes else DealSource.SHUFFLED
    named = match.named() if match else ()
    return TablePlan(plugin.game.name, rules.settings(), terms.settings(), deals=deals, match=named)
