"""What is said to whoever comes to a table, comes back to it or leaves it."""

from collections.abc import Iterator

from msgspec.structs import replace

from marias.games import Event, Seat
from marias.hall.players.session import Session
from marias.hall.table.autopilot import Autopilot
from marias.hall.table.broadcaster import Broadcaster
from marias.hall.table.match import Match
from marias.hall.table.match_clock import MatchClock
from marias.hall.table.pause import Pause
from marias.hall.table.presence import Presence
from marias.hall.table.state import TableState
from marias.protocol import replies, table

MAX_WATCHERS_NAMED = 20


class Arrivals:
    def __init__(
        self,
        id_: str,
        state: TableState,
        broadcaster: Broadcaster,
        presence: Presence,
        pilot: Autopilot,
        pause: Pause,
        match_clock: MatchClock | None,
    ) -> None:
        self._id, self._game, self._rules, self._terms = id_, state.game, state.rules, state.terms
        self._broadcaster, self._presence = broadcaster, presence
        self._pilot, self._pause = pilot, pause
        self._plan, self._match_terms, self._match_clock = (
            state.plan,
            state.match_terms,
            match_clock,
        )

    def welcome(self, session: Session, former_seat: Seat | None = None) -> None:
        """`former_seat` is one at which nobody else has played in the running deal."""
        if session.watching:
            self._broadcaster.announce(self.watchers(session))
        self._broadcaster.admit(session)
        self.brief(session, former_seat)

    def brief(self, session: Session, former_seat: Seat | None = None) -> None:
        arrival = replies.Watching if session.watching else replies.Joined
        session.tell(arrival(self._id, self._game.name))
        session.tell(table.RulesAre(self._rules.settings()))
        for event in self._conditions():
            session.tell(event)
        if (match := self._broadcaster.snapshot.match) is not None:
            self._show_sheet(session, match)
        if self._broadcaster.snapshot.host is not None:
            session.tell(table.HostIs(self._broadcaster.snapshot.host))
        if (watchers := self.watchers()).total:
            session.tell(watchers)
        self._broadcaster.recount(session, former_seat)
        if match is not None:
            for news in (*match.result(self._match_terms), *match.awaited()):
                session.tell(news)
        for event in (*map(table.Away, self._presence.away_since), *self._pilot.countdowns()):
            session.tell(event)
        if not session.classic:
            self._pause.explain(session)

    def see_off(self, session: Session) -> None:
        if not self._plan.reserved:
            self._presence.forget(session.name)
        # While the leaving was being saved, a newer connection may have begun to watch.
        if not self._is_watching(session):
            self._broadcaster.dismiss(session)
        if session.table_id is None:
            session.tell(replies.Left())

    def watchers(self, *arriving: Session) -> table.WatchersAre:
        present = dict.fromkeys((*self._broadcaster.listeners, *arriving))
        names = [session.name for session in present if self._is_watching(session)]
        return table.WatchersAre(len(names), tuple(names[:MAX_WATCHERS_NAMED]))

    def _conditions(self) -> Iterator[Event]:
        plan = self._plan
        # Before the terms, or a client would offer the invitation code of a private table.
        if plan.reserved:
            yield table.Reserved(plan.owner or table.NOTHING)
        if plan.shared:
            yield table.DealsShared()
        yield table.TermsAre(self._terms.settings() + plan.match)
        if plan.retry:
            yield table.Retrying(plan.retry.deal, plan.retry.step)

    def _show_sheet(self, session: Session, match: Match) -> None:
        for row in match.rows:
            session.tell(row)
        if self._match_clock is not None and self._match_terms.is_match:
            now = replace(match, seconds=self._match_clock.seconds or match.seconds)
            session.tell(now.progress(self._match_terms, self._broadcaster.snapshot.seating))

    def _is_watching(self, session: Session) -> bool:
        return session.watching and session.table_id == self._id
