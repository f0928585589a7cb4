"""A table as the hall sees it. Each public method is a request, or a question about the table.

A request that makes an entry returns a Deferred, which fires once that entry has been told.
"""

from collections.abc import Callable, Collection
from functools import partial

from twisted.internet.defer import Deferred

from marias.games import Question, Refusal, Rule, Seat, Text
from marias.hall.jobs import SeatKnowledge
from marias.hall.players.session import Session
from marias.hall.services import Services
from marias.hall.storage import StoredTable
from marias.hall.table import match_requests, requests, reservations
from marias.hall.table.applying import replayed
from marias.hall.table.checkpoint import Checkpoint
from marias.hall.table.driver import TABLE_CLOSED, Driver, FindSession
from marias.hall.table.entries import FinishMatch, SitOut, TableEntry
from marias.hall.table.outside import TableHooks, TableSummary
from marias.hall.table.owner_controls import OwnerControls
from marias.hall.table.plan import TablePlan
from marias.hall.table.recent_chat import RecentChat
from marias.hall.table.snapshot import scores
from marias.hall.table.state import TableState
from marias.protocol import replies, table
from marias.protocol.commands import Level

MAX_WATCHERS = 200

NO_WATCHING = Rule("noWatching", "other tables play the same deals, so nobody may watch")
GALLERY_FULL = Rule("galleryFull", "the table has no room for another spectator")
HOST_ONLY = Rule("hostOnly", "only the table's host may do that")

_SeatsRequest = Callable[[TableState, Seat], TableEntry]


class Table:
    def __init__(self, id_: str, state: TableState, services: Services, hooks: TableHooks) -> None:
        self.id, self.plan, self.rules, self.terms = id_, state.plan, state.rules, state.terms
        self.match_terms = state.match_terms
        self.plugin = services.catalog[state.plan.game]
        self._state, self._services, self._hooks = state, services, hooks
        self._driver = Driver(id_, state, services, hooks)
        self.owner_controls = OwnerControls(state, self._driver)
        self._recent_chat = RecentChat()

    @classmethod
    def open(cls, id_: str, plan: TablePlan, services: Services, hooks: TableHooks) -> "Table":
        kept = Checkpoint.opening(plan, hooks.new_bot_name)
        state = TableState(services.catalog[plan.game].game, kept)
        opened = cls(id_, state, services, hooks)
        opened._driver.open()
        return opened

    @classmethod
    def restore(cls, stored: StoredTable, services: Services, hooks: TableHooks) -> "Table":
        """Nothing happens at it until `reopen`."""
        restored = cls(stored.checkpoint.table, replayed(stored, services.catalog), services, hooks)
        restored._driver.maker.count_on_from(stored.checkpoint.number, len(stored.entries))
        return restored

    def reopen(self, find_session: FindSession) -> None:
        self._driver.reopen(find_session)

    # What anyone may read.

    @property
    def summary(self) -> TableSummary:
        told = self._driver.broadcaster.snapshot
        in_deal = told.in_deal or self._state.recorder is not None
        is_left_waiting = self.plan.own_pace and not any(one.connection for one in self.listeners)
        return TableSummary(
            seating=told.seating,
            host=told.host,
            started=told.started,
            in_deal=told.in_deal,
            asked={seat: question.word for seat, question in told.questions.items()},
            match=told.match,
            paused=self._driver.pause.cause is not None,
            away=frozenset(self._driver.presence.away_since),
            booked=self._state.kept.seating,
            players_missing=self._state.players_missing,
            deal_is_running=in_deal and not is_left_waiting,
            closed=self._driver.committer.closed,
        )

    @property
    def listeners(self) -> Collection[Session]:
        """The players and the spectators."""
        return self._driver.broadcaster.listeners.keys()

    def has_seat_for(self, session: Session) -> bool:
        return (
            not self._driver.committer.closed
            and requests.seat_for(self._state, session) is not None
        )

    def keeps_seat_for(self, session: Session) -> bool:
        """Whether this player has a reserved seat here, and has not withdrawn."""
        seat = reservations.seat_of_player(self._state, session.player_id)
        return seat is not None and not self._driver.committer.closed

    def question_for(self, session: Session) -> Question | None:
        return self._driver.broadcaster.question_for(session)

    def knowledge_for(self, question: Question) -> SeatKnowledge:
        return self._driver.broadcaster.knowledge_for(question)

    def public_lines(self) -> list[str]:
        """The current or the last deal, as a spectator hears it."""
        return self._driver.broadcaster.snapshot.texts_for(None)

    def info(self, session: Session, topic: str) -> str:
        return self._driver.broadcaster.info(session, topic)

    # Players' requests.

    def move(self, session: Session, answer: str) -> Deferred[None]:
        self._check_not_paused(session)
        if self._driver.committer.closed:
            raise Refusal(TABLE_CLOSED)
        # Even an answer that comes too late shows that its player is back.
        if self._driver.presence.woke(session.name):
            self._driver.review()
        return self._driver.committer.submit(requests.to_move(self._state, session.name, answer))

    def sit(self, session: Session, matched: bool = False) -> Deferred[None]:
        """`matched` says that quick match chose the table."""
        self._driver.check_open()
        if self.plan.reserved:
            return self.step_in(session)
        entry = requests.to_sit(self._state, session, matched)
        session.table_id, session.watching = self.id, False
        former_seat = entry.seat if isinstance(entry, SitOut) else None
        return self._driver.committer.submit(
            entry, first=lambda: self._driver.arrivals.welcome(session, former_seat)
        )

    def step_in(self, session: Session) -> Deferred[None]:
        """Come to a reserved seat. A failing store delays that, but does not refuse it."""
        return self._driver.step_in(session)

    def watch(self, session: Session) -> None:
        if self._driver.committer.closed:
            raise Refusal(TABLE_CLOSED)
        if self.plan.shared:
            raise Refusal(NO_WATCHING)
        if sum(listener.watching for listener in self.listeners) >= MAX_WATCHERS:
            raise Refusal(GALLERY_FULL)
        session.table_id, session.watching = self.id, True
        self._driver.arrivals.welcome(session)

    def add_bot(self, level: Level, seat: int | None) -> Deferred[None]:
        self._driver.check_open()
        level, new_name = self.plugin.nearest_level(level), self._hooks.new_bot_name
        return self._driver.committer.submit(
            requests.to_add_bot(self._state, level, seat, new_name)
        )

    def remove_bot(self, session: Session, name: str) -> Deferred[None]:
        self._check_host(session)
        return self._driver.committer.submit(requests.to_remove_bot(self._state, name))

    def start_early(self, session: Session) -> Deferred[None]:
        self._check_host(session)
        return self._driver.committer.submit(requests.to_start_early(self._state))

    def add_entropy(self, session: Session, entropy: str) -> Deferred[None]:
        self._driver.check_open()
        return self._driver.committer.submit(
            requests.to_add_entropy(self._state, session.name, entropy)
        )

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
        return self._request(session, partial(match_requests.to_end, time=self._driver.now()))

    def note_chat(self, sender: Session, text: Text) -> None:
        self._recent_chat.note(sender, text, self.listeners)

    def ask_to_leave(self, session: Session) -> Deferred[None] | None:
        if session.seated:
            self._driver.check_open()
        return self._driver.leave(session)

    def leave(self, session: Session) -> Deferred[None] | None:
        return self._driver.leave(session)

    def went_away(self, session: Session) -> None:
        self._driver.presence.went_away(session.name)
        self._driver.broadcaster.announce(table.Away(session.name))
        self._driver.review()

    def came_back(self, session: Session) -> None:
        was_away = self._driver.presence.forget(session.name)
        if session in self.listeners:
            self._driver.arrivals.brief(session)
            self._recent_chat.repeat_to(session)
        if was_away:
            self._driver.broadcaster.announce(table.Back(session.name))
        self._driver.review()
        self._driver.broadcaster.ask_again(session)

    # The operator's and the server's requests.

    def pause(self, why: str) -> None:
        """No move is taken and no clock runs, until `resume` or a restart."""
        self._driver.pause.by_operator = why
        self._driver.pause_changed()

    def resume(self) -> None:
        self._driver.pause.by_operator = None
        self._driver.pause_changed()

    def pause_between_deals(self, why: str | None) -> None:
        """Let a deal in progress finish, and pause then. `None` calls that off."""
        self._driver.pause.between_deals = why
        self._driver.pause_changed()

    def shut(self, why: str) -> Deferred[None]:
        """Close the table for good. A deal in progress is void, and nobody pays for it."""
        self._driver.check_open()
        if self._state.owes_result:
            ended = self._driver.committer.submit(
                FinishMatch(table.MatchEnd.UNFINISHED, self._driver.now())
            )
            if self._driver.committer.closed:
                return ended
        return self._driver.committer.close(*([replies.Announcement(Text(why))] if why else []))

    def store_changed(self) -> None:
        self._driver.pause_changed()
        if self._services.store.trouble:
            # Whoever waits for a move to be saved may at least ask and chat meanwhile.
            self._driver.committer.stop_waiting()

    def stop(self) -> None:
        self._driver.stop()

    def tell_scores(self) -> None:
        self._driver.broadcaster.announce(scores(self._driver.broadcaster.snapshot.seating))

    def _request(self, session: Session, to_entry: _SeatsRequest) -> Deferred[None]:
        self._driver.check_open()
        seat = requests.seat_held_by(self._state, session.name)
        return self._driver.committer.submit(to_entry(self._state, seat))

    def _play(self, session: Session, to_entry: _SeatsRequest) -> Deferred[None]:
        """A request that a pause refuses and that shows its player to be awake, as a move does."""
        self._check_not_paused(session)
        if self._driver.presence.woke(session.name):
            self._driver.review()
        return self._request(session, to_entry)

    def _check_not_paused(self, session: Session) -> None:
        if (cause := self._driver.pause.cause) is not None:
            self._driver.pause.hold_up(session)
            raise Refusal(cause.rule, cause.detail)

    def _check_host(self, session: Session) -> None:
        self._driver.check_open()
        reservations.check_not_reserved(self._state)
        host = self._state.kept.host
        if session.name != host and self._driver.presence.is_responsive(host):
            raise Refusal(HOST_ONLY)
