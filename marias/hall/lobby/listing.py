"""The lobby's list of tables, and its changes for those who follow it."""

import functools
import itertools
from weakref import WeakSet

from twisted.internet.interfaces import IReactorTime

from marias.clock import Timer
from marias.games import Rules
from marias.hall.lobby.offers import settings_beside_terms
from marias.hall.players.session import Session
from marias.hall.table import Table
from marias.protocol.grammar import render
from marias.protocol.replies import LobbyEnd, TableGone, TableListed, TableStatus
from marias.protocol.terms import Terms

MAX_LISTED = 200
PUSH_SECONDS = 0.5
PAUSED = "paused"
TABLE_STATES = (*(state.value for state in TableStatus), PAUSED)


class TableListing:
    """However busy the lobby is, a follower gets at most one bounded batch each `PUSH_SECONDS`."""

    def __init__(self, clock: IReactorTime) -> None:
        self._lines: dict[Table, str] = {}
        """What the followers were last told."""
        self._with_room: dict[Table, None] = {}
        self._full: dict[Table, None] = {}
        self._worded: dict[Table, tuple[bool, str]] = {}
        """Play may start without a change being noted, so each line says whether it had."""
        self._changed: dict[Table, None] = {}
        self._push = Timer(clock, self._push_changes)
        self._followers: WeakSet[Session] = WeakSet()

    def show(self, session: Session) -> None:
        """Tables with a free seat come first. In the lobby, the session then follows changes."""
        for table in itertools.islice(itertools.chain(self._with_room, self._full), MAX_LISTED):
            session.send(self._line_of(table))
            if table in self._changed:
                # This reader has seen a state that the others have not, so a change back is news.
                self._lines.pop(table, None)
        session.tell(LobbyEnd("list"))
        if session.table_id is None:
            self._followers.add(session)

    def note_change(self, table: Table) -> None:
        if table.terms.private:
            return
        self._worded.pop(table, None)
        shelf = self._with_room if _free(table) else self._full
        for each in (self._with_room, self._full):
            if each is shelf and _is_listed(table):
                each[table] = None
            else:
                each.pop(table, None)
        self._push_later(table)

    def stop(self) -> None:
        self._push.stop()

    def _line_of(self, table: Table) -> str:
        started = table.summary.started
        if (known := self._worded.get(table)) is None or known[0] != started:
            known = self._worded[table] = started, render(_listing(table))
        return known[1]

    def _push_later(self, table: Table) -> None:
        self._changed[table] = None
        if not self._push.running:
            self._push.start(PUSH_SECONDS)

    def _push_changes(self) -> None:
        changed, self._changed = iter(self._changed), {}
        news: list[str] = []
        while len(news) < MAX_LISTED and (table := next(changed, None)):
            if not _is_listed(table):
                self._lines.pop(table, None)
                news.append(render(TableGone(table.id)))
            elif (line := self._line_of(table)) != self._lines.get(table):
                self._lines[table] = line
                news.append(line)
        for postponed in changed:
            self._push_later(postponed)
        batch = "\n".join(news)
        for follower in list(self._followers):
            if follower.table_id is not None:
                self._followers.remove(follower)
            elif batch:
                follower.send(batch)


def _is_listed(table: Table) -> bool:
    summary = table.summary
    is_shut = summary.closed or summary.is_adjourned
    return not table.terms.private and not is_shut and bool(summary.seating)


def _free(table: Table) -> int:
    return 0 if table.plan.reserved else table.rules.seats - len(table.summary.seating)


@functools.lru_cache(MAX_LISTED)
def _usual_settings(rules: Rules) -> frozenset[str]:
    preset = rules.parse([f"preset={rules.preset}"])
    return frozenset((*settings_beside_terms(preset), *Terms().settings()))


def state_of(table: Table) -> str:
    """For the operator: as the lobby lists it, unless it is paused."""
    return PAUSED if table.summary.paused else _listed_state(table).value


def _listed_state(table: Table) -> TableStatus:
    return TableStatus.PLAYING if table.summary.started else TableStatus.WAITING


def _listing(table: Table) -> TableListed:
    rules = table.rules
    usual = _usual_settings(rules)
    usual -= {f"preset={rules.preset}", f"seats={rules.seats}"}
    settings = (*settings_beside_terms(rules), *table.terms.settings(), *table.plan.match)
    return TableListed(
        table=table.id,
        game=table.plan.game,
        state=_listed_state(table),
        free=_free(table),
        players=",".join(occupant.name for occupant in table.summary.seating.values()),
        settings=tuple(setting for setting in settings if setting not in usual),
    )
