"""One tournament as it runs: from entering through rounds and breaks to its end.

A change is applied to `booked` at once, and requests are checked against that. It reaches `told`,
and with that the clients and the tables, only once it is stored.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from twisted.internet.defer import Deferred, succeed

from marias.clock import Timer
from marias.games import Refusal, Rule
from marias.hall.players.session import Session
from marias.hall.storage import TableClosed, saved
from marias.hall.table import Table, TableReport
from marias.hall.tournaments.audience import Audience
from marias.hall.tournaments.drawing import can_fill_a_table, draw_round, players_with_bots
from marias.hall.tournaments.hall_parts import HallParts
from marias.hall.tournaments.parts import Entrant, Part, Progress, Sitting
from marias.hall.tournaments.pausable_timer import PausableTimer
from marias.hall.tournaments.requests import ROUND_RUNS
from marias.hall.tournaments.round_tables import RETRY_SECONDS, RoundTables, with_result
from marias.hall.tournaments.saving import changes_for
from marias.hall.tournaments.seating import TableSizes
from marias.hall.tournaments.state import TournamentState
from marias.protocol.tournament import EntrantState, Stage, TournamentLeft

MOST_MINUTES_ADDED = 120
IDLE_SECONDS = 30 * 24 * 3600
"""A tournament that stands still for so long is cancelled."""
LINGER_SECONDS = 120
"""The last round's tables stay open for so long, for their last bills and a chat."""

CANCELLED = "The tournament has been cancelled."
SITTING_ENDED = "The organiser has ended this table's round."

NOT_PLAYING = Rule("tableNotPlaying", "no table of that number is playing on the server")
NO_ENTRANTS = Rule("noEntrants", "nobody has entered the tournament")
NO_CLOCK_RUNS = Rule(
    "nothingToExtend", "only a round of minutes, a break or a set start can be extended"
)
BAD_MINUTES = Rule("badMinutes", "an extension is 1 to 120 minutes")

_Answer = Callable[[], object] | None


class Tournament:
    def __init__(
        self,
        load: Callable[[], TournamentState],
        hall: HallParts,
        on_end: Callable[["Tournament"], None],
    ) -> None:
        self.booked, self.told = load(), load()
        self.id, self._hall, self._on_end = self.told.id, hall, on_end
        clock = hall.services.clock
        self._timer = PausableTimer(clock, self.advance)
        self._retry, self._idleness = Timer(clock, self.advance), Timer(clock, self.cancel)
        self._stopped = False
        self.tables: RoundTables = RoundTables(self.told, hall, self._table_opened)
        self.audience = Audience(self.told, hall, self.seconds_left, self.tables.id_at)

    def seconds_left(self) -> float | None:
        """In a round, until the first bell at a table that is still playing."""
        left, state = self._clock_left(), self.told
        if left is None or not state.terms.real_cards or state.progress.stage is not Stage.PLAYING:
            return left
        sittings = state.sittings(state.progress.round)
        longest = max(map(state.extra_seconds, sittings))
        playing = (state.extra_seconds(one) for one in sittings if not one.finished)
        return max(0, left - longest + min(playing, default=0))

    def _clock_left(self) -> float | None:
        """The tables' own clocks know best, as they also stand while the server cannot play."""
        at_tables = self.tables.seconds_left
        return self._timer.left if at_tables is None else at_tables

    def open(self, seconds_to_start: float | None, first: _Answer) -> Deferred[None]:
        return self.commit(self.booked.setup, self._progress(seconds=seconds_to_start), first=first)

    def reopen(self, tables: Sequence[tuple[Sitting, Table]]) -> None:
        """After a restart. The time for which the server was down counts, except at its tables."""
        progress = self.booked.progress
        self._wind(progress, passed=max(0, self._hall.services.wall_time() - progress.at))
        for entrant in self.told.entrants.values():
            self._note_entry(entrant)
        for sitting, table in tables:
            self.tables.adopt(sitting, table)
            self._take_result(sitting, table)
        if not self.told.terms.real_cards:
            if progress.stage is Stage.PLAYING:
                self.tables.seat_round()
            else:
                self.tables.reveal()
        self.advance()

    def stop(self) -> None:
        self._stopped = True
        for part in (self._retry, self._idleness, self.tables, self.audience):
            part.stop()
        self._timer.set(self._timer.left, running=False)

    def commit(self, *parts: Part, first: _Answer = None) -> Deferred[None]:
        """Fires once the parts have been stored and told. `first` comes before the telling."""
        for part in parts:
            self.booked.apply(part)
            if isinstance(part, Progress):
                self._wind(part)
        stored = saved(self._hall.services.store, *changes_for(self.booked, parts))
        return stored.addCallback(lambda _: self._tell(parts, first))

    def welcome(self, session: Session) -> None:
        """An entrant or the organiser has logged in or resumed."""
        self.audience.brief(session)
        if entrant := self.told.entry_of(session.player_id):
            self._note_entry(entrant)
            if not session.seated:
                self.tables.bring(session)

    def hear(self, report: TableReport) -> None:
        if (found := self.tables.find(report.table)) is not None:
            self._take_result(*found)
            if isinstance(report, TableClosed):
                self.tables.forget(report.table)
                self.audience.tables_changed()

    def advance(self) -> None:
        """Do whatever is due."""
        state, progress = self.booked, self.booked.progress
        if self._stopped or state.has_ended:
            return
        if progress.stage is Stage.PLAYING:
            if state.is_finished(progress.round):
                self._end_round()
        elif self._timer.left == 0 and not progress.paused:
            if self._hall.is_held_up:
                self._retry.start(RETRY_SECONDS)
            else:
                self._withdraw_the_banned()
                self._move_on()

    # The organiser's requests.

    def start(self) -> Deferred[None]:
        state = self.booked
        if state.progress.stage is Stage.PLAYING:
            raise Refusal(ROUND_RUNS)
        self._hall.lobby.check_not_draining()
        self._withdraw_the_banned()
        if state.progress.stage is Stage.ENTERING:
            if not state.having(EntrantState.IN):
                raise Refusal(NO_ENTRANTS)
            self._sizes().check(players_with_bots(state, self._sizes()))
        return self._move_on()

    def pause(self, paused: bool) -> Deferred[None]:
        return self.commit(self._progress(paused=paused, seconds=self._clock_left()))

    def extend(self, minutes: int) -> Deferred[None]:
        if not 1 <= minutes <= MOST_MINUTES_ADDED:
            raise Refusal(BAD_MINUTES)
        if (left := self._clock_left()) is None:
            raise Refusal(NO_CLOCK_RUNS)
        self.tables.extend(60 * minutes)
        return self.commit(self._progress(seconds=left + 60 * minutes))

    def end_sitting(self, number: int) -> Deferred[None]:
        sitting = self.booked.sitting(self.booked.progress.round, number)
        table = None if sitting is None or sitting.finished else self.tables.table_at(sitting)
        if table is None or table.summary.closed:
            raise Refusal(NOT_PLAYING, str(number))
        return table.shut(SITTING_ENDED)

    def cancel(self) -> Deferred[None]:
        return self._end(Stage.CANCELLED)

    def _take_result(self, sitting: Sitting, table: Table) -> None:
        known = self.booked.sitting(sitting.round, sitting.number)
        if known is None or known.finished or self.booked.has_ended:
            return
        if (now := with_result(known, table)) != known:
            self.commit(now)

    def _move_on(self) -> Deferred[None]:
        """To the next round. With too few players, a first round waits and a later one is off."""
        state, sizes = self.booked, self._sizes()
        if state.having(EntrantState.IN) and can_fill_a_table(state, sizes):
            return self._begin_round(sizes)
        return self._end(Stage.OVER) if state.progress.round else succeed(None)

    def _begin_round(self, sizes: TableSizes) -> Deferred[None]:
        state, hall = self.booked, self._hall
        drawn = draw_round(state, sizes, hall.services.random, hall.lobby.new_bot_name)
        round_, minutes = state.progress.round + 1, state.match_terms.minutes
        seconds = minutes and 60 * minutes
        if seconds and state.terms.real_cards:
            seconds += max(state.extra_seconds(one) for one in drawn if isinstance(one, Sitting))
        playing = self._progress(stage=Stage.PLAYING, round=round_, paused=False, seconds=seconds)
        return self.commit(*drawn, playing)

    def _end_round(self) -> None:
        terms = self.booked.terms
        if self.booked.progress.round < terms.rounds:
            self.commit(self._progress(stage=Stage.BREAK, seconds=terms.break_seconds))
        else:
            self._end(Stage.OVER)

    def _end(self, how: Stage) -> Deferred[None]:
        return self.commit(self._progress(stage=how, paused=False, seconds=None))

    def _withdraw_the_banned(self) -> None:
        for entrant in self.booked.having(EntrantState.IN):
            if self._hall.is_banned(entrant.name):
                self.commit(replace(entrant, state=EntrantState.WITHDRAWN))

    def _tell(self, parts: Sequence[Part], first: _Answer) -> None:
        before = self.told.progress
        for part in parts:
            self.told.apply(part)
        if self._stopped:
            return
        if first is not None:
            first()
        now = self.told.progress
        self.audience.announce(parts)
        for entrant in (part for part in parts if isinstance(part, Entrant)):
            self._note_entry(entrant)
            if entrant.state in (EntrantState.WITHDRAWN, EntrantState.REMOVED):
                self._see_off(entrant)
        if now.paused != before.paused:
            self.tables.hold(now.paused)
        if now.stage is not before.stage:
            self._enter(now.stage)
        self.advance()

    def _enter(self, stage: Stage) -> None:
        state = self.told
        if stage is not Stage.PLAYING:
            self.tables.reveal()
        elif state.terms.real_cards:
            for sitting in state.sittings(state.progress.round):
                self.audience.tell_seats(sitting)
        else:
            self.tables.seat_round()
        if state.has_ended:
            self.audience.tell_over()
            if stage is Stage.OVER:
                self.tables.close_all("", after=LINGER_SECONDS)
            else:
                self.tables.close_all(CANCELLED)
            for entrant in state.entrants.values():
                self._note_entry(entrant)
            self._on_end(self)

    def _see_off(self, entrant: Entrant) -> None:
        if session := self._hall.session_of(entrant.name, entrant.player_id):
            session.tell(TournamentLeft(self.id, entrant.state))
            session.tell(self.audience.overview(session))
        self.tables.withdraw(entrant)

    def _note_entry(self, entrant: Entrant) -> None:
        if session := self._hall.session_of(entrant.name, entrant.player_id):
            if entrant.state is EntrantState.IN and not self.told.has_ended:
                session.tournaments.add(self.id)
            else:
                session.tournaments.discard(self.id)

    def _table_opened(self, sitting: Sitting) -> None:
        self.audience.tell_seats(sitting)

    def _progress(self, **changes: object) -> Progress:
        return replace(self.booked.progress, at=self._hall.services.wall_time(), **changes)

    def _wind(self, progress: Progress, passed: float = 0) -> None:
        left = progress.seconds
        if left is not None and not progress.paused:
            left -= passed
        self._timer.set(left, running=not progress.paused)
        if self.booked.has_ended:
            self._idleness.stop()
        else:
            self._idleness.start(max(0, (progress.seconds or 0) + IDLE_SECONDS - passed))

    def _sizes(self) -> TableSizes:
        game = self._hall.services.catalog[self.booked.setup.game].game
        return TableSizes.of(game, game.rules.parse(self.booked.setup.rules))
