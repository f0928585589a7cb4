"""The tables: opening, finding and restoring them."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from marias.games import Event, Refusal, Rule, Rules, Text
from marias.games.options import split_setting
from marias.games.spelling import fold
from marias.hall import requests
from marias.hall.board import Board
from marias.hall.config import Terms
from marias.hall.session import Session
from marias.hall.standing import Standing
from marias.hall.storage import StoredTable
from marias.hall.table import Desk, Table
from marias.hall.venue import Venue
from marias.plugin import GamePlugin
from marias.wire import replies
from marias.wire.grammar import render

CLASSIC_SEATS = 3
QUICK_MATCH_CLOCK = 60
BOT_NAME = re.compile(r"robot-([0-9]+)")

NO_SUCH_GAME = Rule("noSuchGame", "this server has no such game")
NO_SUCH_TABLE = Rule("noSuchTable", "there is no such table")
DRAINING = Rule("draining", "the server is about to stop, so nothing new can begin")

# No letter or digit that could be taken for another. Eight of them are 39 bits.
_CODE_SIGNS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 8


class Lobby:
    _log = Logger()

    def __init__(
        self,
        venue: Venue,
        is_registered: Callable[[str], bool],
        find_session: Callable[[str], Session | None],
    ) -> None:
        self._venue, self._catalog, self._find_session = venue, venue.catalog, find_session
        self._desk = Desk(is_registered, self._new_bot_name, self._table_changed)
        self.tables: dict[str, Table] = {}
        self.board = Board(venue.clock)
        self.draining = False
        self._with_room: dict[Table, None] = {}
        self._table_numbers = itertools.count(1)
        self._bot_numbers = itertools.count(1)

    def restore(self, stored_tables: Sequence[StoredTable]) -> None:
        for stored in stored_tables:
            id_ = stored.checkpoint.table
            with self._log.failuresHandled("Table {id} stays stored, but cannot be opened", id=id_):
                self.tables[id_] = Table.restored(stored, self._venue, self._desk)
        ids = (stored.checkpoint.table for stored in stored_tables)
        self._table_numbers = _after(int(id_) for id_ in ids if id_.isdigit())
        bots = filter(None, map(BOT_NAME.fullmatch, self._bot_names()))
        self._bot_numbers = _after(int(bot[1]) for bot in bots)
        for table in list(self.tables.values()):
            self._table_changed(table)
            table.reopen(self._find_session)

    def create(self, session: Session, game: str, options: Sequence[str]) -> Deferred[None]:
        # People also type `key = value`.
        settings = re.sub(r" ?= ?", "=", " ".join(options)).split()
        terms = [s for s in settings if split_setting(s)[0] in Terms.declared()]
        plugin = self.plugin(game)
        rules = self._rules(plugin, [setting for setting in settings if setting not in terms])
        return self._open(session, plugin, rules, Terms.parse(terms))

    def quick_match(self, session: Session, game: str) -> Deferred[None]:
        """Join the fullest public table of this game that has room, or open one."""
        plugin = self.plugin(game)
        tables = [table for table in self._open_to(session) if table.plugin is plugin]
        if tables:
            return self.join(session, min(tables, key=lambda table: len(table.match.free_seats)))
        return self._open(session, plugin, self._rules(plugin), Terms(clock=QUICK_MATCH_CLOCK))

    def seat_classic(self, session: Session) -> Deferred[None]:
        for table in self._open_to(session):
            if table.match.standing.classic:
                return self.join(session, table)
        plugin = self.plugin(self._venue.config.classic_game)
        return self._open(session, plugin, self._rules(plugin, [f"seats={CLASSIC_SEATS}"]), Terms())

    def join(self, session: Session, table: Table) -> Deferred[None]:
        self.check_not_draining()
        return requests.sit(table, session)

    def check_not_draining(self) -> None:
        if self.draining:
            raise Refusal(DRAINING)

    def table(self, id_: str) -> Table:
        if fold(id_) not in self.tables:
            raise Refusal(NO_SUCH_TABLE, id_[:20])
        return self.tables[fold(id_)]

    def plugin(self, game: str) -> GamePlugin:
        if fold(game) not in self._catalog:
            raise Refusal(NO_SUCH_GAME, f"{game[:20]} (known: {', '.join(self._catalog)})")
        return self._catalog[fold(game)]

    def list_tables(self, session: Session) -> None:
        self.board.show(session, self.tables.values())

    def offer_games(self, session: Session) -> None:
        for line in self._offers:
            session.send(line)

    @functools.cached_property
    def _offers(self) -> list[str]:
        return [render(event) for event in self._describe_games()]

    def _describe_games(self) -> Iterator[Event]:
        for name, plugin in self._catalog.items():
            rules = plugin.game.rules
            yield replies.GameOffered(name, Text(plugin.game.title))
            defaults = (*self._rules(plugin).settings(), *Terms().settings())
            options = (*rules.declared().values(), *Terms.declared().values())
            for setting, (key, kind, description) in zip(defaults, options, strict=True):
                default, allowed = setting.partition("=")[2], ",".join(kind.allowed)
                yield replies.OptionOffered(name, key, default, allowed, Text(description))
            for preset in rules.declared()["preset"].kind.allowed:
                settings = rules.parse([f"preset={preset}"]).settings()
                yield replies.PresetOffered(name, preset, settings)
        yield replies.LobbyEnd("games")

    def has_bot(self, key: str) -> bool:
        return bool(BOT_NAME.fullmatch(key)) and key in self._bot_names()

    def _rules(self, plugin: GamePlugin, settings: Sequence[str] = ()) -> Rules:
        if not any(split_setting(setting)[0] == "preset" for setting in settings):
            settings = (*self._venue.config.house_rules.get(plugin.game.name, ()), *settings)
        rules: Rules = plugin.game.rules.parse(settings)
        return rules

    def _open(
        self, host: Session, plugin: GamePlugin, rules: Rules, terms: Terms
    ) -> Deferred[None]:
        self.check_not_draining()
        standing = Standing(plugin.game.name, rules.settings(), terms.settings(), host.classic)
        id_ = self._new_code() if terms.private else str(next(self._table_numbers))
        table = Table(id_, standing, self._venue, self._desk)
        table.check_open()
        self.tables[id_] = table
        self._with_room[table] = None
        return requests.sit(table, host)

    def _open_to(self, session: Session) -> Iterator[Table]:
        for table in self._with_room:
            has_room = table.match.free_seats and table.is_attended and not table.closed
            if has_room and not table.terms.private and requests.may_sit(table, session):
                yield table

    def _table_changed(self, table: Table) -> None:
        if table.closed:
            self.tables.pop(table.id, None)
        if table.closed or len(table.stage.scene.seating) == table.match.rules.seats:
            self._with_room.pop(table, None)
        else:
            self._with_room[table] = None
        self.board.note_change(table)

    def _new_code(self) -> str:
        while True:
            code = "".join(self._venue.random.choices(_CODE_SIGNS, k=_CODE_LENGTH))
            if code not in self.tables and not code.isdigit():
                return code

    def _new_bot_name(self) -> str:
        names = (f"robot-{number}" for number in self._bot_numbers)
        return next(name for name in names if self._find_session(name) is None)

    def _bot_names(self) -> Iterator[str]:
        for table in self.tables.values():
            yield from (seat.name for seat in table.match.standing.seating.values() if seat.level)


def _after(numbers: Iterator[int]) -> "itertools.count[int]":
    return itertools.count(max(numbers, default=0) + 1)
