"""One table: who comes and goes, and when play stands still.

The match runs ahead of the store, and the stage follows behind it.
"""

from collections.abc import Callable
from typing import NamedTuple

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule, Seat, Text
from marias.games.options import shared_options
from marias.hall.config import Terms
from marias.hall.players.session import Session
from marias.hall.recent_chat import RecentChat
from marias.hall.services import Services
from marias.hall.storage import Entry, StoredTable, check_saving
from marias.hall.table.autopilot import Autopilot, AutopilotHooks
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.changes import Applied, ChangeMaker, Surroundings
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.committer import Callback, Committer
from marias.hall.table.pause import Pause
from marias.hall.table.snapshot import Snapshot, scores, seat_of
from marias.hall.table.state import Kind, TableState
from marias.protocol import replies, table
from marias.protocol.commands import Level

MAX_WATCHERS_NAMED = 20

TABLE_CLOSED = Rule("tableClosed", "the table has closed")


class TableHooks(NamedTuple):
    """All that a table knows of the rest of the hall."""

    is_registered: Callable[[str], bool]
    new_bot_name: Callable[[], str]
    on_change: Callable[["Table"], None]
    """Called when the table's line in the lobby may have changed, and when it closes."""


class Table:
    def __init__(
        self, id_: str, standing: Checkpoint, services: Services, hooks: TableHooks, number: int = 0
    ) -> None:
        self.id, self.services, self.hooks = id_, services, hooks
        self.plugin = plugin = services.catalog[standing.game]
        self.terms = shared_options(Terms, tuple(standing.terms))
        self.match = TableState(plugin.game, standing)
        self.broadcaster = Broadcaster(plugin.game, self.match.rules, self.match.snapshot())
        self._pause = Pause(self.broadcaster, services.store)
        around = Surroundings(
            now=services.wall_time,
            new_secret=lambda: services.random.randbytes(32).hex(),
            is_registered=hooks.is_registered,
            may_deal=self._pause.allows_new_deal,
            prepared_deals=services.config.prepared_deals.get(plugin.game.name, ()),
        )
        self._journal = ChangeMaker(id_, self.match, self.terms, around, number)
        self._committer = Committer(
            id_, self._journal, services.store, self.broadcaster, self._after_telling
        )
        committer = self._committer
        controls = AutopilotHooks(
            committer.submit_answer, self._unseat, committer.break_down, lambda: committer.is_behind
        )
        self._pilot = Autopilot(self.broadcaster, plugin, services, self.terms.clock, controls)
        self.recent_chat = RecentChat()
        self._stopped = False

    @classmethod
    def restored(cls, stored: StoredTable, services: Services, hooks: TableHooks) -> "Table":
        id_, number, state = stored.checkpoint
        restored = cls(id_, Checkpoint.from_json(state), services, hooks, number)
        restored._journal.replay(stored.entries)
        restored.broadcaster.snapshot = restored.match.snapshot()
        return restored

    def reopen(self, find_session: Callable[[str], Session | None]) -> None:
        """After a restart: keep each seat for its session. Classic players cannot come back."""
        lost = []
        for occupant in self.match.standing.seating.values():
            session = None if occupant.classic else find_session(occupant.name)
            if occupant.is_person and session is not None and session.player_id == occupant.player:
                session.table = self
                self.broadcaster.admit(session)
                self._pilot.away_since[session.name] = self.services.clock.seconds()
            elif occupant.is_person:
                lost.append(occupant)
        self._catch_up()
        for one in lost:
            self.submit(self._departure(one.name, one.classic and self.match.standing.started))
        self._review()

    def answer(self, session: Session, text: str, then: Callback) -> None:
        """Calls back once the move has been told."""
        if (cause := self._pause.cause) is not None:
            self._pause.hold_up(session)
            raise Refusal(cause.rule, cause.detail)
        if self._committer.closed:
            raise Refusal(TABLE_CLOSED)
        # Even an answer that comes too late shows that its player is back.
        if session.name in self._pilot.dozing:
            del self._pilot.dozing[session.name]
            self._review()
        self._committer.submit_answer(Entry(Kind.SAY, self.seat_of(session.name), text), then)

    @property
    def closed(self) -> bool:
        return self._committer.closed

    def is_present(self, name: str | None) -> bool:
        return name is not None and name not in self._pilot.away_since

    def is_responsive(self, name: str | None) -> bool:
        return self.is_present(name) and name not in self._pilot.dozing

    @property
    def is_attended(self) -> bool:
        seated = self.match.standing.seating.values()
        return any(occupant.is_person and self.is_present(occupant.name) for occupant in seated)

    def check_open(self) -> None:
        check_saving(self.services.store)
        if self.closed:
            raise Refusal(TABLE_CLOSED)

    def leave(self, session: Session) -> Deferred[None] | None:
        """Never refused: if the store is failing, the others learn of it once it works again."""

        def part() -> None:
            self._pilot.away_since.pop(session.name, None)
            self._pilot.dozing.pop(session.name, None)
            # While this was being saved, a newer connection may have begun to watch.
            if not (session.table is self and session.watching):
                self.broadcaster.dismiss(session)
            if session.table is None:
                session.tell(replies.Left())

        was_watching, session.table, session.watching = session.watching, None, False
        if was_watching or self.closed:
            part()
            if not self.closed:
                self.broadcaster.announce(self._watchers())
            return None
        config, started = self.services.config, self.match.standing.started
        if session.classic and started and not config.bot_replaces_leaver:
            return self.submit(Entry(Kind.FORFEIT, self.seat_of(session.name)), first=part)
        return self.submit(self._departure(session.name, session.classic and started), first=part)

    def went_away(self, session: Session) -> None:
        self._pilot.away_since[session.name] = self.services.clock.seconds()
        self.broadcaster.announce(table.Away(session.name))
        self._review()

    def came_back(self, session: Session) -> None:
        self._pilot.dozing.pop(session.name, None)
        was_away = self._pilot.away_since.pop(session.name, None) is not None
        if session in self.broadcaster.listeners:
            self._brief(session)
            self.recent_chat.repeat_to(session)
        if was_away:
            self.broadcaster.announce(table.Back(session.name))
        self._review()
        if session in self.broadcaster.listeners:
            self.broadcaster.ask_again(session)

    def store_changed(self) -> None:
        self._pause_changed()
        if self.services.store.trouble:
            # Whoever waits for a move to be saved may at least ask and chat meanwhile.
            self._committer.stop_waiting()

    @property
    def is_paused(self) -> bool:
        return self._pause.cause is not None

    def pause(self, why: str) -> None:
        """No move is taken and no clock runs, until `resume` or a restart."""
        self._pause.by_operator = why
        self._pause_changed()

    def resume(self) -> None:
        self._pause.by_operator = None
        self._pause_changed()

    def pause_between_deals(self, why: str | None) -> None:
        """Let a deal in progress finish, and pause then. `None` calls that off."""
        self._pause.between_deals = why
        self._pause_changed()

    def shut(self, why: str) -> Deferred[None]:
        """Close the table for good. A deal in progress is void, and nobody pays for it."""
        self.check_open()
        return self._committer.close(replies.Announcement(Text(why)))

    def stop(self) -> None:
        self._stopped = True
        self._pilot.stop()

    def tell_scores(self) -> None:
        self.broadcaster.announce(scores(self.broadcaster.snapshot.seating))

    def submit(self, entry: Entry, first: Callback | None = None) -> Deferred[None]:
        """Fires once the entry has been told. `first` runs just before that."""
        return self._committer.submit(entry, first)

    def _after_telling(self, outcome: Applied, before: Snapshot, answered: Seat | None) -> None:
        if outcome.closes:
            self._close()
        elif outcome.snapshot.in_deal is not before.in_deal:
            self._pause.update()
        self._review(answered)
        if outcome.closes or outcome.snapshot.seating is not before.seating:
            self.hooks.on_change(self)

    def _unseat(self, seat: Seat) -> None:
        if session := self.broadcaster.session_at(seat):
            self.leave(session)

    def _pause_changed(self) -> None:
        self._pause.update()
        self._catch_up()
        self._review()

    def _catch_up(self) -> None:
        """Make the entry that a pause or a restart has held back, such as a deal's start."""
        if not (self._stopped or self.closed) and (due := self._journal.consequence()):
            self.submit(due)

    def _review(self, answered: Seat | None = None) -> None:
        if self._stopped or self._committer.closed or self._pause.cause:
            self._pilot.stop()
            return
        try:
            self._pilot.review(answered)
        except Exception:
            self._committer.break_down()

    def _close(self) -> None:
        self._pilot.retire()
        for session in list(self.broadcaster.listeners):
            if session.table is self:
                self.leave(session)
                if session.classic and session.connection is not None:
                    session.connection.close()

    def welcome(self, session: Session, former_seat: Seat | None = None) -> None:
        """`former_seat` is one at which nobody else has played in the running deal."""
        if session.watching:
            self.broadcaster.announce(self._watchers(session))
        self.broadcaster.admit(session)
        self._brief(session, former_seat)

    def _watchers(self, *arriving: Session) -> table.WatchersAre:
        present = dict.fromkeys((*self.broadcaster.listeners, *arriving))
        names = [one.name for one in present if one.watching and one.table is self]
        return table.WatchersAre(len(names), tuple(names[:MAX_WATCHERS_NAMED]))

    def _brief(self, session: Session, former_seat: Seat | None = None) -> None:
        arrival = replies.Watching if session.watching else replies.Joined
        session.tell(arrival(self.id, self.plugin.game.name))
        session.tell(table.RulesAre(self.match.rules.settings()))
        session.tell(table.TermsAre(self.terms.settings()))
        if self.broadcaster.snapshot.host is not None:
            session.tell(table.HostIs(self.broadcaster.snapshot.host))
        if (watchers := self._watchers()).total:
            session.tell(watchers)
        self.broadcaster.recount(session, former_seat)
        for event in (*map(table.Away, self._pilot.away_since), *self._pilot.countdowns()):
            session.tell(event)
        if not session.classic:
            self._pause.explain(session)

    def _departure(self, name: str, by_bot: bool) -> Entry:
        if by_bot:
            bot = f"{self.hooks.new_bot_name()} {Level.NORMAL}"
            return Entry(Kind.REPLACE, self.seat_of(name), bot)
        return Entry(Kind.LEAVE, self.seat_of(name))

    def seat_of(self, name: str) -> Seat:
        seat = seat_of(self.match.standing.seating, name)
        assert seat is not None
        return seat
