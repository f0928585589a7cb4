"""A table as the hall sees it. Each public method is a request, or a question about the table.

A request that makes an entry returns a Deferred, which fires once that entry has been told.
"""

from collections.abc import Callable, Collection
from functools import partial

from twisted.internet.defer import Deferred

from marias.games import Question, Refusal, Rule, Seat, Text, View
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.storage import StoredTable, TableClosed, check_saving
from marias.hall.table import match_requests, requests
from marias.hall.table.applying import replayed
from marias.hall.table.arrivals import Arrivals
from marias.hall.table.autopilot import Autopilot
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.changes import Applied, ChangeMaker
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.committer import Committer
from marias.hall.table.entries import EndMatch, SitOut, TableEntry
from marias.hall.table.match_clock import MatchClock
from marias.hall.table.outside import SeatsChanged, TableHooks, TableSummary
from marias.hall.table.pause import Pause
from marias.hall.table.plan import TablePlan
from marias.hall.table.presence import Presence
from marias.hall.table.recent_chat import RecentChat
from marias.hall.table.snapshot import scores
from marias.hall.table.state import TableState
from marias.protocol import replies, table
from marias.protocol.commands import Level
from marias.protocol.terms import Pace

MAX_WATCHERS = 200

TABLE_CLOSED = Rule("tableClosed", "the table has closed")
GALLERY_FULL = Rule("galleryFull", "the table has no room for another spectator")
HOST_ONLY = Rule("hostOnly", "only the table's host may do that")

_SeatsRequest = Callable[[TableState, Seat], TableEntry]


class Table:
    def __init__(self, id_: str, state: TableState, services: Services, hooks: TableHooks) -> None:
        self.id, self.plan, self.rules, self.terms = id_, state.plan, state.rules, state.terms
        self.match_terms = terms = state.match_terms
        self.plugin = plugin = services.catalog[state.plan.game]
        self._state, self._services, self._hooks = state, services, hooks
        self._broadcaster = broadcaster = Broadcaster(state.game, state.rules, state.snapshot())
        self._presence = presence = Presence(services.clock)
        self._pause = pause = Pause(broadcaster, services.store)
        clock = MatchClock(services.clock, terms.minutes, self._wake) if state.plan.match else None
        self._match_clock = clock
        self._maker = ChangeMaker(
            id_, state, services, hooks.is_registered, pause.allows_new_deal, clock
        )
        self._committer = Committer(
            id_, self._maker, services.store, broadcaster, self._after_telling
        )
        self._pilot = Autopilot(
            broadcaster,
            self._committer,
            presence,
            plugin,
            services,
            self.terms.clock,
            terms.pace is Pace.BRISK,
            self._unseat,
        )
        self._arrivals = Arrivals(id_, state, broadcaster, presence, self._pilot, pause, clock)
        self._recent_chat = RecentChat()
        self._stopped = False

    @classmethod
    def open(cls, id_: str, plan: TablePlan, services: Services, hooks: TableHooks) -> "Table":
        kept = Checkpoint.opening(plan, hooks.new_bot_name)
        state = TableState(services.catalog[plan.game].game, kept)
        opened = cls(id_, state, services, hooks)
        services.store.save([opened._maker.checkpoint()], lambda: None)
        return opened

    @classmethod
    def restore(cls, stored: StoredTable, services: Services, hooks: TableHooks) -> "Table":
        """Nothing happens at it until `reopen`."""
        restored = cls(stored.checkpoint.table, replayed(stored, services.catalog), services, hooks)
        restored._maker.count_on_from(stored.checkpoint.number, len(stored.entries))
        return restored

    def reopen(self, find_session: Callable[[str], Session | None]) -> None:
        """After a restart: keep each seat for its session. Classic players cannot come back."""
        lost = []
        for occupant in self._state.kept.seating.values():
            session = None if occupant.classic else find_session(occupant.name)
            if occupant.is_person and session is not None and session.player_id == occupant.player:
                session.table_id = self.id
                self._broadcaster.admit(session)
                self._presence.went_away(session.name)
            elif occupant.is_person:
                lost.append(occupant.name)
        if self._state.is_over:
            self._committer.close()
        self._catch_up()
        for name in lost:
            if not self._committer.closed:
                self._committer.submit(
                    requests.to_leave(self._state, name, self._hooks.new_bot_name)
                )
        self._send_adjourned_away()
        self._review()

    # What anyone may read.

    @property
    def summary(self) -> TableSummary:
        told = self._broadcaster.snapshot
        return TableSummary(
            seating=told.seating,
            host=told.host,
            started=told.started,
            in_deal=told.in_deal,
            asked={seat: question.word for seat, question in told.questions.items()},
            match=told.match,
            paused=self._pause.cause is not None,
            away=frozenset(self._presence.away_since),
            booked=self._state.kept.seating,
            players_missing=self._state.players_missing,
            deal_is_running=told.in_deal or self._state.recorder is not None,
            closed=self._committer.closed,
        )

    @property
    def listeners(self) -> Collection[Session]:
        """The players and the spectators."""
        return self._broadcaster.listeners.keys()

    def has_seat_for(self, session: Session) -> bool:
        return not self._committer.closed and requests.seat_for(self._state, session) is not None

    def question_for(self, session: Session) -> Question | None:
        return self._broadcaster.question_for(session)

    def view_for(self, seat: Seat) -> View:
        """A view of the running deal that nothing else will touch."""
        return self._broadcaster.own_view(seat)

    def public_lines(self) -> list[str]:
        """The current or the last deal, as a spectator hears it."""
        return self._broadcaster.snapshot.texts_for(None)

    def info(self, session: Session, topic: str) -> str:
        return self._broadcaster.info(session, topic)

    # Players' requests.

    def move(self, session: Session, answer: str) -> Deferred[None]:
        self._check_not_paused(session)
        if self._committer.closed:
            raise Refusal(TABLE_CLOSED)
        # Even an answer that comes too late shows that its player is back.
        if self._presence.woke(session.name):
            self._review()
        return self._committer.submit(requests.to_move(self._state, session.name, answer))

    def sit(self, session: Session, matched: bool = False) -> Deferred[None]:
        """`matched` says that quick match chose the table."""
        self._check_open()
        entry = requests.to_sit(self._state, session, matched)
        session.table_id, session.watching = self.id, False
        former_seat = entry.seat if isinstance(entry, SitOut) else None
        return self._committer.submit(
            entry, first=lambda: self._arrivals.welcome(session, former_seat)
        )

    def watch(self, session: Session) -> None:
        if self._committer.closed:
            raise Refusal(TABLE_CLOSED)
        if sum(listener.watching for listener in self.listeners) >= MAX_WATCHERS:
            raise Refusal(GALLERY_FULL)
        session.table_id, session.watching = self.id, True
        self._arrivals.welcome(session)

    def add_bot(self, level: Level, seat: int | None) -> Deferred[None]:
        self._check_open()
        level, new_name = self.plugin.nearest_level(level), self._hooks.new_bot_name
        return self._committer.submit(requests.to_add_bot(self._state, level, seat, new_name))

    def remove_bot(self, session: Session, name: str) -> Deferred[None]:
        self._check_host(session)
        return self._committer.submit(requests.to_remove_bot(self._state, name))

    def start_early(self, session: Session) -> Deferred[None]:
        self._check_host(session)
        return self._committer.submit(requests.to_start_early(self._state))

    def add_entropy(self, session: Session, entropy: str) -> Deferred[None]:
        self._check_open()
        return self._committer.submit(requests.to_add_entropy(self._state, session.name, entropy))

    def claim(self, session: Session) -> Deferred[None]:
        return self._play(session, match_requests.to_claim)

    def give_up(self, session: Session) -> Deferred[None]:
        return self._play(session, match_requests.to_give_up)

    def call_last_round(self, session: Session) -> Deferred[None]:
        return self._request(session, match_requests.to_call_last_round)

    def adjourn(self, session: Session) -> Deferred[None]:
        return self._request(session, match_requests.to_adjourn)

    def rematch(self, session: Session) -> Deferred[None]:
        return self._play(session, match_requests.to_rematch)

    def end_match(self, session: Session) -> Deferred[None]:
        return self._request(session, partial(match_requests.to_end, time=self._now()))

    def note_chat(self, sender: Session, text: Text) -> None:
        self._recent_chat.note(sender, text, self.listeners)

    def ask_to_leave(self, session: Session) -> Deferred[None] | None:
        if session.seated:
            self._check_open()
        return self.leave(session)

    def leave(self, session: Session) -> Deferred[None] | None:
        """Never refused: if the store is failing, the others learn of it once it works again."""
        was_watching, session.table_id, session.watching = session.watching, None, False
        if was_watching or self._committer.closed:
            self._arrivals.see_off(session)
            if not self._committer.closed:
                self._broadcaster.announce(self._arrivals.watchers())
            return None
        new_bot = self._hooks.new_bot_name if self._services.config.bot_replaces_leaver else None
        entry = requests.to_leave(self._state, session.name, new_bot)
        return self._committer.submit(entry, first=lambda: self._arrivals.see_off(session))

    def went_away(self, session: Session) -> None:
        self._presence.went_away(session.name)
        self._broadcaster.announce(table.Away(session.name))
        self._review()

    def came_back(self, session: Session) -> None:
        was_away = self._presence.forget(session.name)
        if session in self.listeners:
            self._arrivals.brief(session)
            self._recent_chat.repeat_to(session)
        if was_away:
            self._broadcaster.announce(table.Back(session.name))
        self._review()
        self._broadcaster.ask_again(session)

    # The operator's and the server's requests.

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
        self._check_open()
        if self._state.owes_result:
            ended = self._committer.submit(EndMatch(table.MatchEnd.UNFINISHED, self._now()))
            if self._committer.closed:
                return ended
        return self._committer.close(replies.Announcement(Text(why)))

    def store_changed(self) -> None:
        self._pause_changed()
        if self._services.store.trouble:
            # Whoever waits for a move to be saved may at least ask and chat meanwhile.
            self._committer.stop_waiting()

    def stop(self) -> None:
        self._stopped = True
        self._review()

    def tell_scores(self) -> None:
        self._broadcaster.announce(scores(self._broadcaster.snapshot.seating))

    def _request(self, session: Session, to_entry: _SeatsRequest) -> Deferred[None]:
        self._check_open()
        seat = requests.seat_held_by(self._state, session.name)
        return self._committer.submit(to_entry(self._state, seat))

    def _play(self, session: Session, to_entry: _SeatsRequest) -> Deferred[None]:
        """A request that a pause refuses and that shows its player to be awake, as a move does."""
        self._check_not_paused(session)
        if self._presence.woke(session.name):
            self._review()
        return self._request(session, to_entry)

    def _now(self) -> int:
        return int(self._services.wall_time())

    def _check_open(self) -> None:
        check_saving(self._services.store)
        if self._committer.closed:
            raise Refusal(TABLE_CLOSED)

    def _check_not_paused(self, session: Session) -> None:
        if (cause := self._pause.cause) is not None:
            self._pause.hold_up(session)
            raise Refusal(cause.rule, cause.detail)

    def _check_host(self, session: Session) -> None:
        self._check_open()
        host = self._state.kept.host
        if session.name != host and self._presence.is_responsive(host):
            raise Refusal(HOST_ONLY)

    def _after_telling(self, applied: Applied) -> None:
        if applied.closes:
            self._send_everyone_away()
        elif applied.seats_changed:
            self._pause.update()
            self._send_adjourned_away()
        self._review(applied.answered)
        for deal in applied.finished:
            self._hooks.report(deal)
        if applied.closes:
            self._hooks.report(TableClosed(self.id))
        elif applied.seats_changed:
            self._hooks.report(SeatsChanged(self.id))

    def _pause_changed(self) -> None:
        self._pause.update()
        self._wake()

    def _wake(self) -> None:
        self._catch_up()
        self._review()

    def _catch_up(self) -> None:
        """Make the entry that a pause or a restart has held back, such as a deal's start."""
        if self._stopped or self._committer.closed:
            return
        if (due := self._maker.consequence()) is not None:
            self._committer.submit(due)

    def _review(self, answered: Seat | None = None) -> None:
        if self._stopped or self._committer.closed or self._pause.cause:
            self._pilot.stop()
            if self._match_clock is not None:
                self._match_clock.stop()
            return
        if self._match_clock is not None and (match := self._broadcaster.snapshot.match):
            self._match_clock.review(match)
        try:
            self._pilot.review(answered)
        except Exception:
            self._committer.break_down()

    def _unseat(self, seat: Seat) -> None:
        if session := self._broadcaster.session_at(seat):
            self.leave(session)

    def _send_adjourned_away(self) -> None:
        match = self._state.kept.match
        if match and match.adjournment and self.summary.is_adjourned:
            for session in list(self.listeners):
                if (
                    session.table_id == self.id
                    and session.seated
                    and session.player_id in match.adjournment.awaited
                ):
                    self.leave(session)

    def _send_everyone_away(self) -> None:
        for session in list(self.listeners):
            if session.table_id == self.id:
                self.leave(session)
                if session.classic and session.connection is not None:
                    session.connection.close()
