"""The parts of a table, joined: what follows an entry, a pause, a restart or a departure."""

from collections.abc import Callable

from twisted.internet.defer import Deferred

from marias.games import Refusal, Rule, Seat
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.storage import TableClosed, check_saving
from marias.hall.table import requests, reservations
from marias.hall.table.arrivals import Arrivals
from marias.hall.table.autopilot import Autopilot
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.changes import Applied, ChangeMaker
from marias.hall.table.committer import Committer
from marias.hall.table.entries import StepOut
from marias.hall.table.match_clock import MatchClock
from marias.hall.table.outside import MatchEnded, SeatsChanged, TableHooks
from marias.hall.table.pause import Pause
from marias.hall.table.presence import Presence
from marias.hall.table.snapshot import Occupant
from marias.hall.table.state import TableState
from marias.protocol import table

TABLE_CLOSED = Rule("tableClosed", "the table has closed")

FindSession = Callable[[str], Session | None]


class Driver:
    def __init__(self, id_: str, state: TableState, services: Services, hooks: TableHooks) -> None:
        self.id = id_
        self._state, self._services, self._hooks = state, services, hooks
        self.broadcaster = broadcaster = Broadcaster(state.game, state.rules, state.snapshot())
        self.presence = presence = Presence(services.clock)
        self.pause = pause = Pause(broadcaster, services.store)
        terms = state.match_terms
        clock = MatchClock(services.clock, terms, self.wake) if state.plan.match else None
        self.match_clock = clock
        self.maker = ChangeMaker(
            id_, state, services, hooks.is_registered, pause.allows_new_deal, clock
        )
        self.committer = Committer(
            id_, self.maker, services.store, broadcaster, self._after_telling
        )
        self._pilot = Autopilot(
            broadcaster, self.committer, presence, state, services, self._unseat
        )
        self.arrivals = Arrivals(id_, state, broadcaster, presence, self._pilot, pause, clock)
        self.attendees: dict[Seat, Session] = {}
        """Who has come to each reserved seat, even if that is not told yet."""
        self._stopped = False

    def open(self) -> None:
        self._services.store.save([self.maker.checkpoint()], lambda: None)
        if self._state.plan.reserved:
            self.reopen(lambda _: None)

    def reopen(self, find_session: FindSession) -> None:
        """After a restart: keep each seat for its session. Classic players cannot come back."""
        lost = [
            occupant.name
            for seat, occupant in self._state.kept.seating.items()
            if occupant.is_person and not self._keep_seat(seat, occupant, find_session)
        ]
        if self._state.is_over:
            self.committer.close()
        self._catch_up()
        for name in lost:
            if not self.committer.closed:
                self.committer.submit(
                    requests.to_leave(self._state, name, self._hooks.new_bot_name)
                )
        self._send_adjourned_away()
        self.review()

    def leave(self, session: Session) -> Deferred[None] | None:
        """Never refused: if the store is failing, the others learn of it once it works again."""
        was_watching, session.table_id, session.watching = session.watching, None, False
        if was_watching or self.committer.closed:
            self.arrivals.see_off(session)
            if not self.committer.closed:
                self.broadcaster.announce(self.arrivals.watchers())
            return None
        if self._state.plan.reserved:
            return self._step_out(session)
        new_bot = self._hooks.new_bot_name if self._services.config.bot_replaces_leaver else None
        entry = requests.to_leave(self._state, session.name, new_bot)
        return self.committer.submit(entry, first=lambda: self.arrivals.see_off(session))

    def now(self) -> int:
        return int(self._services.wall_time())

    def check_open(self) -> None:
        check_saving(self._services.store)
        if self.committer.closed:
            raise Refusal(TABLE_CLOSED)

    def stop(self) -> None:
        self._stopped = True
        self.review()

    def step_in(self, session: Session) -> Deferred[None]:
        entry = reservations.to_step_in(self._state, session)
        self.presence.forget(self._state.kept.seating[entry.seat].name)
        session.table_id, session.watching = self.id, False
        self.attendees[entry.seat] = session
        if session.connection is None:
            self.presence.went_away(session.name)
        else:
            self.broadcaster.announce(table.Back(session.name))

        def show_seat() -> None:
            self.arrivals.welcome(session)
            self.broadcaster.ask_again(session)

        return self.committer.submit(entry, last=show_seat)

    def _keep_seat(self, seat: Seat, who: Occupant, find_session: FindSession) -> bool:
        session = None if who.classic else find_session(who.name)
        if session is not None and session.player_id != who.player:
            session = None
        if not self._state.plan.reserved:
            if session is None:
                return False
        elif seat not in self._state.kept.attending:
            session = None
        elif session is None:
            self.committer.submit(StepOut(seat))
        else:
            self.attendees[seat] = session
        if session is not None:
            session.table_id = self.id
            self.broadcaster.admit(session)
        self.presence.went_away(who.name)
        return True

    def _step_out(self, session: Session) -> Deferred[None]:
        seat = requests.seat_held_by(self._state, session.name)
        del self.attendees[seat]
        was_away = session.name in self.presence.away_since
        self.presence.stepped_out(session.name)

        def see_off() -> None:
            self.arrivals.see_off(session)
            if not was_away:
                self.broadcaster.announce(table.Away(session.name))

        return self.committer.submit(StepOut(seat), first=see_off)

    def _after_telling(self, applied: Applied) -> None:
        if applied.closes:
            self._send_everyone_away()
        elif applied.seats_changed:
            self.pause.update()
            self._send_adjourned_away()
        self.review(applied.answered)
        for deal in applied.finished:
            self._hooks.report(deal)
        if applied.ends_match:
            self._hooks.report(MatchEnded(self.id))
        if applied.closes:
            self._hooks.report(TableClosed(self.id))
        elif applied.seats_changed:
            self._hooks.report(SeatsChanged(self.id))

    def pause_changed(self) -> None:
        self.pause.update()
        self.wake()

    def wake(self) -> None:
        self._catch_up()
        self.review()

    def _catch_up(self) -> None:
        """Make the entry that a pause or a restart has held back, such as a deal's start."""
        if self._stopped or self.committer.closed:
            return
        if (due := self.maker.consequence()) is not None:
            self.committer.submit(due)

    def review(self, answered: Seat | None = None) -> None:
        if self._stopped or self.committer.closed or self.pause.cause:
            self._pilot.stop()
            if self.match_clock is not None:
                self.match_clock.stop()
            return
        if self.match_clock is not None and (match := self.broadcaster.snapshot.match):
            self.match_clock.review(match)
        try:
            self._pilot.review(answered)
        except Exception:
            self.committer.break_down()

    def _unseat(self, seat: Seat) -> None:
        if session := self.broadcaster.session_at(seat):
            self.leave(session)

    def _send_adjourned_away(self) -> None:
        match = self._state.kept.match
        told = self.broadcaster.snapshot.match
        if match and match.adjournment and told and told.is_adjourned:
            for session in list(self.broadcaster.listeners):
                if (
                    session.table_id == self.id
                    and session.seated
                    and session.player_id in match.adjournment.awaited
                ):
                    self.leave(session)

    def _send_everyone_away(self) -> None:
        for session in list(self.broadcaster.listeners):
            if session.table_id == self.id:
                self.leave(session)
                if session.classic and session.connection is not None:
                    session.connection.close()
